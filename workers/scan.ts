// Runs points of a scan in a browser. The page starts one of these for each core.
import { expose } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { Solvers } from '../src/solver/solver';
import { scannerApi } from './scannerApi';

expose(scannerApi(new Solvers(WebAssembly.compileStreaming(fetch(plasmaUrl)))));
