// Node only. It runs points of a scan, for the command line or for a runner.
import { compileInlinePlasma } from '../src/solver/bridge/inline';
import { Solvers } from '../src/solver/solver';
import { exposeToHost } from './exposeToHost';
import { scannerApi } from './scannerApi';

exposeToHost(scannerApi(new Solvers(compileInlinePlasma())));
