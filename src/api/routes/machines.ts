import type { Context } from '../context';
import type { Serve } from '../serve';

export function serveMachines(_serve: Serve, _context: Context): void {}
