import { useState } from 'react';
import {
  newPresetId,
  withoutPreset,
  withPreset,
  withSelection,
  type ImagePreset,
  type ImagePresets,
  type ImageSettings,
} from '../../../graphs/imagePreset';
import type { Preference } from '../preferences';

export interface Presets {
  all: readonly ImagePreset[];
  /** The one that the dialog shows. It stays so, whatever another tab selects or deletes. */
  open: ImagePreset;
  isDeleted: boolean;
  select(id: string): void;
  /** A copy of the open one. */
  create(title: string): void;
  rename(title: string): void;
  change(part: Partial<ImageSettings>): void;
  remove(): void;
}

export function usePresets({ value, update }: Preference<ImagePresets>): Presets {
  // A copy, so that a change shows at once, and works even if the preferences could not be loaded.
  const [own, setOwn] = useState({ seen: value, all: value, open: value.presets[value.selected] });
  if (own.seen !== value) {
    const open = value.presets.find(({ id }) => id === own.open.id) ?? own.open;
    setOwn({ seen: value, all: value, open });
  }
  const { all, open } = own;

  function apply(change: (before: ImagePresets) => ImagePresets): void {
    setOwn((before) => {
      const after = change(before.all);
      return { ...before, all: after, open: after.presets[after.selected] };
    });
    update(change);
  }

  return {
    all: all.presets,
    open,
    isDeleted: !all.presets.some(({ id }) => id === open.id),
    select: (id) => apply((before) => withSelection(before, id)),
    create(title) {
      const copy = { ...open, id: newPresetId(), title };
      apply((before) => withPreset(before, copy));
    },
    rename: (title) => apply((before) => withPreset(before, open, (preset) => ({ ...preset, title }))),
    change: (part) =>
      apply((before) =>
        withPreset(before, open, (preset) => ({ ...preset, state: { ...preset.state, ...part } })),
      ),
    remove: () => apply((before) => withoutPreset(before, open.id)),
  };
}
