// The checked build's bounds checks. With `noAssert` all of this compiles to nothing.

/** In front of an array's data: its length, the bytes of one element, and a mark that only a header holds. */
export const HEADER: usize = 16;
const MARK: usize = 0x5e9a7a71;
const REMEMBERED = 1 << 16;

function isArray(address: usize): bool {
  return address >= HEADER && load<usize>(address - 8) == (address ^ MARK);
}

function bytesOf(array: usize): usize {
  return (load<i32>(array - HEADER) * load<i32>(array - 12)) as usize;
}

export function markArray(array: usize, bytesEach: i32): void {
  if (ASC_NO_ASSERT) return;
  store<i32>(array - 12, bytesEach);
  store<usize>(array - 8, array ^ MARK);
}

/** The array that a view points into. Searching back for its header is slow, so answers are remembered. */
function ownerOf(view: usize): usize {
  const owners = memory.data(4 * REMEMBERED);
  const start = view & ~15;
  let owner = start;
  while (!isArray(owner)) {
    const known = load<usize>(owners + 4 * ((owner >> 4) % REMEMBERED));
    owner = known < owner && isArray(known) && owner < known + bytesOf(known) ? known : owner - 16;
  }
  store<usize>(owners + 4 * ((start >> 4) % REMEMBERED), owner);
  return owner;
}

/** @param view an array, or a place inside one @param size 16 for a SIMD access, which may reach into the padding */
export function checkAccess(view: usize, offset: i32, size: usize): void {
  if (ASC_NO_ASSERT) return;
  assert(view != 0, 'An array was used before it was made.');
  const array = isArray(view) ? view : ownerOf(view);
  const room = size < 16 ? bytesOf(array) : (bytesOf(array) + 15) & ~15;
  const at = view + offset;
  assert(at >= array && at + size <= array + room, 'An index lies outside its array.');
}
