import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { SimulationStatus } from '../contracts/simulations';
import { countSimulations, measureFiles } from '../store/census';
import type { Store } from '../store/store';

type RequestLabel = 'method' | 'route' | 'status';

/** Of this process, and of the data that all processes share. */
export class Metrics {
  private readonly registry = new Registry();
  readonly contentType = this.registry.contentType;
  readonly requests = new Histogram<RequestLabel>({
    name: 'separatrix_request_duration_seconds',
    help: 'Time to answer a request, by the pattern of its route.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.002, 0.01, 0.05, 0.25, 1, 5, 30],
    registers: [this.registry],
  });
  private readonly up = this.gauge('database_up', 'Whether the database answered this scrape.');
  private readonly simulations = this.gauge(
    'simulations',
    'Stored simulations. Those that are new wait in the queue.',
    ['kind', 'status'],
  );
  private readonly files = this.gauge('files', 'Stored files.');
  private readonly fileBytes = this.gauge('file_bytes', 'Their size.');
  private readonly freeBytes = this.gauge('free_bytes', 'Room on the disk of DATA_DIR.');

  constructor(
    private readonly store: Store,
    release: string,
  ) {
    collectDefaultMetrics({ register: this.registry });
    this.gauge('build_info', 'Always 1.', ['release']).set({ release }, 1);
  }

  /** In Prometheus's text format. Without the database, its figures keep their last values. */
  async text(): Promise<string> {
    this.freeBytes.set(await this.store.blobs.freeBytes());
    this.up.set(
      await this.count().then(
        () => 1,
        () => 0,
      ),
    );
    return this.registry.metrics();
  }

  private async count(): Promise<void> {
    const [counts, files] = await Promise.all([countSimulations(this.store.db), measureFiles(this.store.db)]);
    for (const kind of ['queued', 'stepped']) {
      for (const status of SimulationStatus.options) this.simulations.set({ kind, status }, 0);
    }
    for (const { count, ...labels } of counts) this.simulations.set(labels, count);
    this.files.set(files.count);
    this.fileBytes.set(files.bytes);
  }

  private gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name: `separatrix_${name}`, help, labelNames, registers: [this.registry] });
  }
}
