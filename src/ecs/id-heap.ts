// A binary heap of ids in a plain array, with the lowest at index 0.

export function pushId(heap: number[], id: number): void {
  let at = heap.length;
  while (at > 0 && heap[(at - 1) >>> 1] > id) {
    const parent = (at - 1) >>> 1;
    heap[at] = heap[parent];
    at = parent;
  }
  heap[at] = id;
}

export function dropLowestId(heap: number[]): void {
  const id = heap.pop() as number;
  if (heap.length === 0) return;
  let at = 0;
  for (let child = 1; child < heap.length; child = at * 2 + 1) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= id) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = id;
}
