import { expect, test } from 'vitest';
import { refusal } from '../../../contracts/errors';
import { graphLayoutSettings, graphSettings } from '../../../graphs/graphSettings';
import {
  graphSaverPresets,
  newPresetId,
  withoutPreset,
  withPreset,
  type ImagePresets,
} from '../../../graphs/imagePreset';
import {
  readPreference,
  recentPublicWorkspaces,
  withPreference,
  withVisit,
  type PreferencePart,
} from '../../../model/platform/preferences';
import { WorkingCopy } from './WorkingCopy';

function account(preferences = '{}') {
  let stored = { preferences, revision: preferences };
  const network = { losesRequests: false, losesReplies: false };
  const server = {
    read: async () => stored,
    async write(text: string, ifRevision: string) {
      if (network.losesRequests) throw new Error('unreachable');
      if (ifRevision !== stored.revision) throw refusal(409, 'stale_revision', 'Stale.');
      stored = { preferences: text, revision: text };
      if (network.losesReplies) throw new Error('unreachable');
      return stored;
    },
  };
  return {
    network,
    open: () => new WorkingCopy(server, stored, () => {}),
    text: () => stored.preferences,
    saved: <Value>(part: PreferencePart<Value>) => readPreference(stored.preferences, part),
  };
}

function edit<Value>(copy: WorkingCopy, part: PreferencePart<Value>, change: (value: Value) => Value) {
  copy.text = withPreference(copy.text, part, change(readPreference(copy.text, part)));
}

const setWidth = (copy: WorkingCopy, lineWidth: number) =>
  edit(copy, graphSettings, (style) => ({ ...style, lineWidth }));

test('two devices that save at once keep all that each has changed, and the later wins a shared setting', async () => {
  const { open, saved, text } = account(
    JSON.stringify({ graphLayoutSettings: '{"hiddenGraphs":["ip","q"]}', ofALaterRelease: '1' }),
  );
  const [laptop, phone] = [open(), open()];
  edit(laptop, graphLayoutSettings, (layout) => ({
    ...layout,
    columns: 4,
    hiddenGraphs: ['q', 'li'],
    freeGraphs: { lab: [{ id: 'free-a' }] },
  }));
  edit(phone, graphLayoutSettings, (layout) => ({
    ...layout,
    cellAspectRatio: 6,
    hiddenGraphs: ['ip', 'q', 'kappa'],
    freeGraphs: { lab: [{ id: 'free-b' }] },
  }));
  edit(laptop, graphSettings, (style) => ({ ...style, plotGrid: true, lineWidth: 5 }));
  setWidth(phone, 7);
  edit(laptop, recentPublicWorkspaces, (recent) => withVisit(recent, 'newer', 2));
  edit(phone, recentPublicWorkspaces, (recent) => withVisit(recent, 'older', 1));
  await Promise.all([laptop.save(), phone.save()]);

  expect(saved(graphLayoutSettings)).toMatchObject({
    columns: 4,
    cellAspectRatio: 6,
    hiddenGraphs: ['q', 'kappa', 'li'],
    freeGraphs: { lab: [{ id: 'free-b' }, { id: 'free-a' }] },
  });
  expect(saved(graphSettings)).toMatchObject({ plotGrid: true, lineWidth: 7 });
  expect(saved(recentPublicWorkspaces).map(({ id }) => id)).toEqual(['newer', 'older']);
  expect(JSON.parse(text()).ofALaterRelease).toBe('1');
  expect([phone.text, phone.unsaved]).toEqual([text(), undefined]);
});

test('presets merge by id: the selection follows its preset, and one that was changed outlives its deletion', async () => {
  const { open, saved } = account();
  const withNewPreset = (all: ImagePresets, title: string) =>
    withPreset(all, { ...all.presets[0], id: newPresetId(), title });
  const first = open();
  for (const title of ['paper', 'poster']) edit(first, graphSaverPresets, (all) => withNewPreset(all, title));
  await first.save();

  const [laptop, phone] = [open(), open()];
  for (const place of [2, 0])
    edit(laptop, graphSaverPresets, (all) => withoutPreset(all, all.presets[place].id));
  edit(phone, graphSaverPresets, (all) =>
    withNewPreset(
      withPreset(all, all.presets[2], (poster) => ({ ...poster, title: 'A0 poster' })),
      'talk',
    ),
  );
  await Promise.all([laptop.save(), phone.save()]);

  const { presets, selected } = saved(graphSaverPresets);
  expect(presets.map(({ title }) => title)).toEqual(['paper', 'A0 poster', 'talk']);
  expect(selected).toBe(2);
});

test('an edit that undoes a save whose reply was lost is saved', async () => {
  const { open, saved, network } = account();
  const copy = open();
  setWidth(copy, 3);
  await copy.save();
  network.losesReplies = true;
  setWidth(copy, 9);
  await expect(copy.save()).rejects.toThrow('unreachable');
  network.losesReplies = false;
  setWidth(copy, 3);
  await copy.save();
  expect(saved(graphSettings).lineWidth).toBe(3);
});

test("the next page saves a closed page's edits, except where something newer was saved", async () => {
  const { open, saved, network } = account();
  const [closed, phone] = [open(), open()];
  edit(closed, graphSettings, (style) => ({ ...style, plotGrid: true, lineWidth: 5 }));
  network.losesRequests = true;
  await expect(closed.save()).rejects.toThrow('unreachable');
  network.losesRequests = false;
  setWidth(phone, 7);
  await phone.save();

  const next = open();
  next.resume(closed.unsaved!);
  await next.save();
  expect(saved(graphSettings)).toMatchObject({ plotGrid: true, lineWidth: 7 });
});
