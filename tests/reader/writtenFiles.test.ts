import { File, ready, type Group } from 'h5wasm';
import { describe, expect, test } from 'vitest';
import { bytesSource } from '../../src/hdf5/byteSource';
import { reportDataset } from '../../src/hdf5/inspectFile';
import { frameBox } from '../../src/model/files/box';
import { valuesRelativeTo } from '../../src/model/files/dataset';
import { filteredFile, openForTest } from '../support/dataFile';
import { sampleFile } from '../support/sampleFile';

type Options = Partial<Parameters<Group['create_dataset']>[0]> & { attributes?: Record<string, any> };

function groupAt(file: File, path: string) {
  const names = path.split('/').filter(Boolean);
  return names.reduce(
    (group: Group, name) =>
      group.keys().includes(name) ? (group.get(name) as Group) : group.create_group(name),
    file,
  );
}

/** Plain lists become float64. */
function put(file: File, path: string, data: any, { attributes = {}, ...options }: Options = {}) {
  const cut = path.lastIndexOf('/');
  const isPlain = [data].flat().every((value) => typeof value === 'number');
  const dataset = groupAt(file, path.slice(0, cut)).create_dataset({
    name: path.slice(cut + 1),
    data,
    ...(isPlain && { dtype: '<d' }),
    ...options,
  });
  for (const [name, value] of Object.entries(attributes)) dataset.create_attribute(name, value);
  return dataset;
}

const ramp = (length: number, from = 0) => Array.from({ length }, (_, i) => from + i);

async function written(fill: (file: File) => unknown, edit: (bytes: Buffer) => unknown = () => {}) {
  const bytes = await sampleFile(fill);
  edit(bytes);
  const file = await openForTest(bytes);
  return {
    file,
    info: (path: string, field?: string) => file.describe({ path, field }),
    values: (path: string, field?: string) => [...file.read({ path, field }).values],
  };
}

/** The start of the datatype message of a little-endian float64, whose ninth bit is the byte order. */
const FLOAT64_TYPE = Buffer.from('11203f000800000000004000', 'hex');

function markFloat64BigEndian(bytes: Buffer) {
  bytes[bytes.indexOf(FLOAT64_TYPE) + 1] |= 1;
}

function swapped(values: number[]) {
  const array = Float64Array.from(values);
  Buffer.from(array.buffer).swap64();
  return array;
}

describe('stored forms', () => {
  test.each([
    ['lzf', 32000],
    ['lz4', 32004],
    ['zstd', 32015],
    ['bz2', 307],
  ])('the %s filter', async (plugin, compression) => {
    const data = ramp(5000).map((i) => i % 7);
    const bytes = await filteredFile(plugin, compression, data);
    expect(bytes.length).toBeLessThan(8 * data.length);
    expect([...(await openForTest(bytes)).read({ path: '/a' }).values]).toEqual(data);
  });

  test('an unknown filter is named, and a damaged chunk spoils only itself', async () => {
    const packed = { chunks: [100], compression: 'gzip' as const };
    const { file, info, values } = await written(
      (file) => [
        put(file, '/private', ramp(200), packed),
        put(file, '/ip', ramp(200), { ...packed, compression_opts: 9 }),
      ],
      (bytes) => {
        bytes.writeUInt16LE(40000, bytes.indexOf('deflate') - 8);
        const lastChunk = bytes.lastIndexOf(Buffer.from([0x78, 0xda]));
        bytes.fill(0, lastChunk + 20, lastChunk + 40);
      },
    );
    expect(info('/private')).toMatchObject({
      message: 'unsupported_filter',
      detail: expect.stringContaining('40000'),
    });
    expect(() => values('/ip')).toThrow(expect.objectContaining({ code: 'corrupt_data' }));
    expect([...file.read({ path: '/ip' }, { start: [0], count: [100] }).values]).toEqual(ramp(100));
  });

  test('big-endian numbers, alone and in a table of mixed order', async () => {
    const plain = await written((file) => put(file, '/a', swapped([1.5, -2e6])), markFloat64BigEndian);
    expect(plain.values('/a')).toEqual([1.5, -2e6]);

    const columns = new Map<string, any>([
      ['time', swapped([0.25, 0.5])],
      ['adc', Int16Array.of(-300, 7)],
    ]);
    const table = await written((file) => put(file, '/table', columns), markFloat64BigEndian);
    expect([table.values('/table', 'time'), table.values('/table', 'adc')]).toEqual([
      [0.25, 0.5],
      [-300, 7],
    ]);
    expect(table.info('/table')).toMatchObject({ message: 'not_numeric', fields: ['time', 'adc'] });
    expect(table.info('/table', 'adc').axis_field).toBe('time');
    expect(table.info('/table', 'ip').message).toBe('not_found');
  });

  test('64-bit times stay exact, and only the exact fill value is missing', async () => {
    const start = 1_700_000_000_000_000_001n;
    const { file } = await written((file) =>
      put(file, '/t', BigInt64Array.of(start, start + 1n, start + 100n), {
        attributes: { _FillValue: BigInt64Array.of(start + 1n) },
      }),
    );
    expect(file.summarise({ path: '/t' })).toMatchObject({
      min: `${start}`,
      last: `${start + 100n}`,
      span: 100,
      not_finite: 1,
    });
    expect([...valuesRelativeTo(file.read({ path: '/t' }), start)]).toEqual([0, NaN, 100]);
  });

  test('a frame of 8 GB is read without the rest, and the whole is refused', async () => {
    const bytes = await sampleFile((file) => {
      const psi = put(file, '/psi', ramp(10_000), {
        shape: [1, 100, 100],
        chunks: [1, 100, 100],
        maxshape: [null, 100, 100],
      });
      psi.resize([100_000, 100, 100]);
      for (const frame of [1, 2, 3, 99_999]) psi.write_slice([[frame, frame + 1]], ramp(10_000, frame));
    });
    let bytesRead = 0;
    const source = bytesSource(bytes);
    const file = await openForTest({
      size: source.size,
      read: (target, at) => ((bytesRead += target.length), source.read(target, at)),
    });
    const report = reportDataset(file, { path: '/psi', frame: 99_999, at: [2, 3] });
    expect(report).toMatchObject({ first: 99_999, max: 109_998, value: 100_202 });
    expect(bytesRead).toBeLessThan(bytes.length);

    bytesRead = 0;
    expect(file.read({ path: '/psi' }, frameBox(report.shape!, 2)).values[5]).toBe(7);
    expect(bytesRead).toBeLessThan(1.1 * 80_000);
    expect(reportDataset(file, { path: '/psi' }).message).toBe('too_large');
    expect(reportDataset(file, { path: '/psi', frame: 100_000 }).message).toBe('bad_index');
    expect(() => file.read({ path: '/psi' })).toThrow('at most');
  });

  test('a summary of many tiles misses no sample', async () => {
    const data = new Int16Array(1500 * 1501).fill(5);
    [data[1500 * 700 + 3], data[data.length - 2]] = [-9, 90];
    const { file } = await written((file) =>
      put(file, '/a', data, { shape: [1500, 1501], chunks: [700, 64] }),
    );
    expect(file.summarise({ path: '/a' })).toEqual({ first: 5, last: 5, min: -9, max: 90, not_finite: 0 });
  });

  test.each([false, true])('a file whose writer died after a flush (SWMR: %s)', async (isSwmr) => {
    const { FS } = await ready;
    const writer = new File('crashed.h5', 'w', { libver: 'latest' });
    put(writer, '/ip', [1, 2, 3]);
    if (isSwmr) writer.start_swmr_write();
    writer.flush();
    const bytes = FS.readFile('crashed.h5');
    writer.close();
    const file = await openForTest(bytes);
    expect([file.uncleanClose, ...file.read({ path: '/ip' }).values]).toEqual([true, 1, 2, 3]);
  });
});

describe('attributes', () => {
  test('packing and missing values', async () => {
    const { values, info } = await written((file) => {
      file.create_attribute('_NCProperties', 'version=2');
      put(file, '/packed', Int16Array.of(4, -1, 400), {
        attributes: { scale_factor: 0.5, add_offset: 10, _FillValue: -1, valid_max: 100 },
      });
      put(file, '/unsigned', Int8Array.of(-2, -1), {
        attributes: { _Unsigned: 'true', _FillValue: Int8Array.of(-1) },
      });
      put(file, '/single', Float32Array.of(-999.9, 2, 9.969209968386869e36), {
        attributes: { missing_value: -999.9 },
      });
      put(file, '/unwritten', Int16Array.of(-32767, 3));
      put(file, '/odd', [1], { attributes: { scale_factor: 'large' } });
    });
    expect(['/packed', '/unsigned', '/single', '/unwritten'].map((path) => values(path))).toEqual([
      [12, NaN, NaN],
      [254, NaN],
      [NaN, 2, NaN],
      [NaN, 3],
    ]);
    expect(info('/odd').message).toBe('unsupported_type');
  });

  test("outside netCDF, an integer that equals netCDF's fill value is a number", async () => {
    const { values } = await written((file) => put(file, '/adc', Uint16Array.of(65535)));
    expect(values('/adc')).toEqual([65535]);
  });

  test('units under any spelling and encoding', async () => {
    const attributes = [
      { Units: ' kA  ' },
      { UNIT: ['cm⁻³'] },
      { units: 1 },
      { units: '#sec' },
      { units: ['s', 'A'] },
      { units: '' },
    ];
    const { info } = await written(
      (file) => attributes.forEach((own, i) => put(file, `/d${i}`, [1], { attributes: own })),
      (bytes) => (bytes[bytes.indexOf('#sec')] = 0xb5),
    );
    expect(attributes.map((_, i) => info(`/d${i}`).unit)).toEqual(['kA', 'cm⁻³', '1', 'µsec', null, null]);
  });
});

describe('axes', () => {
  test('are matched by length, but not where that is ambiguous', async () => {
    const { info } = await written((file) => {
      for (const [name, length] of Object.entries({ time: 4, r: 3, z: 3, rho: 5, T_e: 5, ip: 4, short: 2 }))
        put(file, `/${name}`, ramp(length));
      put(file, '/shot/te', ramp(20), { shape: [5, 4] });
      put(file, '/psi', ramp(36), { shape: [4, 3, 3] });
      put(file, '/labelled', ramp(9), { shape: [3, 3], attributes: { axes: 'z:r' } });
    });
    expect(
      ['/shot/te', '/psi', '/labelled', '/ip', '/time', '/short'].map((path) => info(path).axes),
    ).toEqual([['/rho', '/time'], ['/time', null, null], ['/z', '/r'], ['/time'], [null], [null]]);
  });

  test('dimension scales decide where they are attached', async () => {
    const { info } = await written((file) => {
      const map = put(file, '/map', ramp(9), { shape: [3, 3] });
      ['/grid/b', '/grid/a'].forEach((path, axis) => {
        put(file, path, ramp(3)).make_scale();
        map.attach_scale(axis, path);
      });
    });
    expect(info('/map').axes).toEqual(['/grid/b', '/grid/a']);
  });
});

test('links are followed inside the file only', async () => {
  const { FS } = await ready;
  FS.writeFile('/neighbour.h5', await sampleFile());
  const { info, values } = await written((file) => {
    put(file, '/shot/ip', [7]);
    file.create_external_link('/neighbour.h5', '/', 'other');
    const links = {
      latest: 'shot',
      'shot/same': 'ip',
      'shot/up': '/',
      lost: '/none',
      a: '/b',
      b: '/a',
      indirect: '/other/ip',
    };
    for (const [name, target] of Object.entries(links)) file.create_soft_link(target, name);
  });
  expect(values('/latest/same')).toEqual([7]);
  expect(
    ['/shot/up', '/a', '/lost', '/other/ip', '/indirect', '/shot', '/none'].map((path) => info(path).message),
  ).toEqual([
    'link_cycle',
    'link_cycle',
    'broken_link',
    'external_link',
    'external_link',
    'not_numeric',
    'not_found',
  ]);
});

describe('layouts', () => {
  test('MATLAB', async () => {
    const { info } = await written((file) => {
      const matlab = (MATLAB_class: string, shape: number[], more = {}) => ({
        shape,
        attributes: { MATLAB_class, ...more },
      });
      put(
        file,
        '/names',
        Uint16Array.from('aψb ', (letter) => letter.charCodeAt(0)),
        matlab('char', [2, 2]),
      );
      put(file, '/none', BigUint64Array.of(0n, 3n), matlab('double', [2], { MATLAB_empty: 1 }));
      put(file, '/when', Uint32Array.of(3707764736, 2), matlab('datetime', [1, 2]));
      put(file, '/time', ramp(3), matlab('double', [3, 1]));
      put(file, '/ip', ramp(3), matlab('double', [1, 3]));
    });
    expect([info('/names').text, info('/none').message, info('/when').message]).toEqual([
      'ab\nψ',
      'no_data',
      'not_numeric',
    ]);
    expect(info('/ip')).toMatchObject({ shown_shape: [3], axes: [null, '/time'], reversed_axes: true });
  });

  test('pandas', async () => {
    const { info, values } = await written((file) => {
      groupAt(file, '/df').create_attribute('pandas_type', 'frame');
      put(file, '/df/block0_items', ['ip', 'ne']);
      put(file, '/df/block0_values', ramp(6), { shape: [3, 2] });
      put(file, '/df/axis1', BigInt64Array.of(1n, -(2n ** 63n), 3n), {
        attributes: { kind: 'datetime64[us]' },
      });
    });
    expect(info('/df/block0_values')).toMatchObject({ columns: ['ip', 'ne'], axes: ['/df/axis1', null] });
    expect(values('/df/block0_values', 'ne')).toEqual([1, 3, 5]);
    expect([info('/df/axis1').implied_unit, values('/df/axis1')]).toEqual(['us', [1, NaN, 3]]);
  });

  test('NSFsim', async () => {
    const { info } = await written((file) => {
      for (const signal of ['EDENS', 'F01', 'F02']) {
        put(file, `/NSFS/OUTPUT/${signal}/data`, ramp(2));
        put(file, `/NSFS/OUTPUT/${signal}/dim_0`, ramp(2));
      }
    });
    expect(info('/NSFS/OUTPUT/EDENS/data')).toMatchObject({
      unit: null,
      implied_unit: '1e19 m^-3',
      axes: ['/NSFS/OUTPUT/EDENS/dim_0'],
    });
    expect(info('/NSFS/OUTPUT/F*/data')).toMatchObject({
      shape: [2, 2],
      implied_unit: 'A-turns',
      axes: [null, '/NSFS/OUTPUT/F*/dim_0'],
    });
  });

  test('OMAS, with slices in numeric order, one missing and the others ragged', async () => {
    const slices = '/equilibrium/time_slice';
    const { info, values } = await written((file) => {
      put(file, '/equilibrium/time', ramp(11));
      put(file, '/magnetics/ip', [1]);
      for (const i of ramp(11)) {
        if (i !== 3) put(file, `${slices}/${i}/global_quantities/ip`, i);
        for (const name of ['psi', 'pressure'])
          put(file, `${slices}/${i}/profiles_1d/${name}`, ramp(i === 1 ? 2 : 1, i));
      }
    });
    expect(values(`${slices}/*/global_quantities/ip`)).toEqual(ramp(11).with(3, NaN));
    const pressure = `${slices}/*/profiles_1d/pressure`;
    expect(info(pressure)).toMatchObject({
      shape: [11, 2],
      implied_unit: 'Pa',
      axes: ['/equilibrium/time', `${slices}/*/profiles_1d/psi`],
    });
    expect(values(pressure).slice(0, 6)).toEqual([0, NaN, 1, 2, 2, NaN]);
    expect(info('/magnetics/ip').implied_unit).toBeNull();
  });

  test("IMAS, whose padding is cut off by each row's own lengths", async () => {
    const maps = '/equilibrium/time_slice[]&profiles_2d[]';
    const { file, info, values } = await written((file) => {
      put(file, '/equilibrium/time', [1, 2]);
      put(file, `${maps}&psi`, ramp(12).with(1, -9e40), { shape: [2, 1, 2, 3] });
      put(file, `${maps}&psi_SHAPE`, Int32Array.of(1, 3, 2, 2), { shape: [2, 1, 2] });
      put(file, `${maps}&grid&dim1`, ramp(6), { shape: [2, 1, 3] });
      put(file, `${maps}&grid&dim2`, ramp(4), { shape: [2, 1, 2] });
    });
    expect(values(`${maps}&psi`)).toEqual([0, NaN, 2, NaN, NaN, NaN, 6, 7, NaN, 9, 10, NaN]);
    expect([
      ...file.read({ path: `${maps}&psi` }, { start: [1, 0, 1, 1], count: [1, 1, 1, 2] }).values,
    ]).toEqual([10, NaN]);
    expect(info(`${maps}&psi`)).toMatchObject({
      implied_unit: 'Wb',
      axes: ['/equilibrium/time', null, `${maps}&grid&dim2`, `${maps}&grid&dim1`],
    });
    expect(info(`${maps}&grid&dim1`).implied_unit).toBe('m');
  });

  test('a series takes the unit of its first member, or is refused', async () => {
    const { info, values } = await written((file) => {
      const units = { MP2: 'T', MP10: 'mT', V1: 'V', V2: 'A', 'V*x': 'V' };
      for (const [name, unit] of Object.entries(units))
        put(file, `/${name}`, [500], { attributes: { units: unit } });
    });
    expect([info('/MP*').unit, values('/MP*'), values('/V*x')]).toEqual(['T', [500, 0.5], [500]]);
    expect([info('/V*').message, info('/X*').message]).toEqual(['mismatched_series', 'not_found']);
  });
});
