import { isEqual, once } from 'es-toolkit';
import { isSpecialSource, SINGLE_SOURCE, INDEX_SOURCE } from '../../model/files/source';
import { GraphError } from '../data';
import type { MappingEntry } from '../mapping';
import { plotVariables, type GraphTemplate, type GraphVariable, type VariableName } from '../template';
import { assignAxes, type Role, type View, type Want } from './assignAxes';
import { alongFrames, requestedTraces } from './companions';
import { fixedOutline } from './fixedOutline';
import { coordinateNotes, coordinateQuantity, traceNames, type Plan, type PlanAxis } from './plan';
import { storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes, openShape, openSource, withShape, type SourceArray } from './sourceArray';

/** A mapping whose variables and units have been checked, beside its file. */
class Binding {
  /** The variables that give the plotted array its coordinates. */
  private readonly coordinates: Partial<Record<Role, GraphVariable>>;
  readonly shown: ReturnType<typeof plotVariables>;

  constructor(
    readonly reader: Reader,
    readonly template: GraphTemplate,
    private readonly mapping: readonly MappingEntry[],
  ) {
    const { x, y, frame } = (this.shown = plotVariables(template));
    const hasX = ['traces', 'profile', 'map'].includes(template.kind);
    this.coordinates = {
      ...(frame && this.entry(frame.variable)?.source !== SINGLE_SOURCE && { frame }),
      ...(template.kind === 'map' && { y }),
      ...(hasX && { x }),
    };
  }

  entry(name: VariableName): MappingEntry | undefined {
    return this.mapping.find(({ variable }) => variable === name);
  }

  array(name: VariableName): SourceArray {
    return openSource(this.reader.file, this.entry(name)!.source);
  }

  unit(name: VariableName): string | null {
    return this.entry(name)!.source_unit;
  }

  private want(role: Role): Want {
    const { variable, parameter } = this.coordinates[role]!;
    const isSpecial = isSpecialSource(this.entry(variable)!.source);
    return { role, label: parameter, coordinate: isSpecial ? undefined : this.array(variable) };
  }

  /** `others` are the roles of the axes that have no coordinate. */
  view(name: VariableName, ...others: Role[]): View {
    const roles = Object.keys(this.coordinates) as Role[];
    const wants = [...roles.map((role) => this.want(role)), ...others.map((role) => ({ role, label: role }))];
    const stated = this.entry(name)!.axes?.map((axis) =>
      axis === 'other' ? others : roles.filter((role) => this.coordinates[role]!.variable === axis),
    );
    return assignAxes(this.array(name), wants, stated);
  }

  axis({ parameter, units }: GraphVariable, quantity: Quantity): PlanAxis {
    return { label: parameter, quantity, units };
  }

  values(variable: GraphVariable, view: View, name = variable.variable): PlanAxis {
    return this.axis(variable, storedQuantity(this.reader, view, this.unit(name)));
  }

  coordinate(view: View, role: Role): PlanAxis | undefined {
    const variable = this.coordinates[role];
    if (!variable) return undefined;
    const { source, source_unit } = this.entry(variable.variable)!;
    const quantity = coordinateQuantity(this.reader, view, this.want(role), source, source_unit);
    if (source !== INDEX_SOURCE) return this.axis(variable, quantity);
    return { label: role === 'frame' ? 'Frame' : `${variable.parameter} index`, quantity, units: [] };
  }
}

type Parts = Omit<Plan, 'kind' | 'notes' | 'traces'> & Partial<Pick<Plan, 'notes' | 'traces'>>;

function planLines(binding: Binding): Parts {
  const { reader, template, shown } = binding;
  const hasTraces = template.kind === 'traces' && shown.y.dimension > 1;
  const view = binding.view('y', ...(hasTraces ? (['trace'] as const) : []));
  const x = binding.coordinate(view, 'x')!;
  const requested = binding.entry('y1');
  return {
    x,
    y: binding.values(shown.y, view),
    frame: binding.coordinate(view, 'frame'),
    ...(hasTraces && { traces: traceNames(reader, view) }),
    requested: requested && requestedTraces(reader, requested, view, x),
  };
}

function planMap(binding: Binding): Parts {
  const { reader, shown } = binding;
  const view = binding.view('y');
  const [x, y, frame] = (['x', 'y', 'frame'] as const).map((role) => binding.coordinate(view, role));
  const value = binding.values(shown.value!, view);
  const fluxes = [binding.entry('y1'), binding.entry('y2')].flatMap((entry) =>
    entry ? alongFrames(reader, entry, frame, value.quantity.unit) : [],
  );
  const plasma = fluxes.length === 2 ? once(() => ({ axis: fluxes[0](), boundary: fluxes[1]() })) : undefined;
  return { x: x!, y: y!, value, frame, plasma };
}

/** The R and the Z of an array that holds both, as two views. */
function splitPairs(binding: Binding): [View, View] {
  const { array, axes } = binding.view('y', 'x', 'y');
  const others = openAxes(array).filter((axis) => axis !== axes.frame);
  const pair = others.findLast((axis) => array.shape[axis] === 2);
  if (pair === undefined || others.length !== 2) {
    throw new GraphError(`${withShape(array)} needs an axis of points, and one of length 2 for R and Z.`);
  }
  const own = { frame: axes.frame, x: others.find((axis) => axis !== pair) };
  const column = (index: number): View => ({
    array: { ...array, fixed: array.fixed.with(pair, index) },
    axes: own,
  });
  return [column(0), column(1)];
}

/** A boundary or a point in each frame. */
function planMoving(binding: Binding): Parts {
  const { template, shown } = binding;
  const others: Role[] = template.kind === 'point' ? [] : ['x'];
  const isPaired = binding.entry('y') !== undefined;
  const [r, z] = isPaired
    ? splitPairs(binding)
    : [binding.view('y1', ...others), binding.view('y2', ...others)];
  const [x, y] = [
    binding.values(shown.x, r, isPaired ? 'y' : 'y1'),
    binding.values(shown.y, z, isPaired ? 'y' : 'y2'),
  ];
  if (!isEqual(x.quantity.lengths, y.quantity.lengths)) {
    throw new GraphError(`The lengths differ: ${withShape(r.array)} does not fit ${withShape(z.array)}.`);
  }
  return { x, y, frame: binding.coordinate(r, 'frame') };
}

function planFixed(binding: Binding): Parts {
  const { reader, template, shown } = binding;
  const [r, z] = [binding.array('x'), binding.array('y')];
  if (!isEqual(openShape(r), openShape(z))) {
    throw new GraphError(`The lengths differ: ${withShape(r)} does not fit ${withShape(z)}.`);
  }
  const { curve, notes } = fixedOutline(
    reader,
    [r, z],
    [binding.unit('x'), binding.unit('y')],
    template.key === 'TCC',
  );
  return { x: binding.axis(shown.x, curve[0]), y: binding.axis(shown.y, curve[1]), notes };
}

/** The mapping must have passed `checkMapping`'s rules of variables and units. */
export function planTemplate(
  reader: Reader,
  template: GraphTemplate,
  mapping: readonly MappingEntry[],
): Plan {
  const binding = new Binding(reader, template, mapping);
  const { kind, name } = template;
  const geometry = binding.shown.frame ? planMoving : planFixed;
  const parts = (kind === 'map' ? planMap : kind === 'traces' || kind === 'profile' ? planLines : geometry)(
    binding,
  );
  const notes = [
    ...(parts.notes ?? []),
    ...coordinateNotes([parts.x, parts.y, parts.frame]),
    ...(/turn/i.test(parts.y.quantity.unit ?? '') ? ['Currents are in ampere-turns.'] : []),
    ...[parts.x, parts.y, parts.frame].flatMap((axis) =>
      axis?.units.length === 0 ? `${axis.label} only counts samples.` : [],
    ),
  ];
  return { kind, traces: [name], ...parts, notes };
}
