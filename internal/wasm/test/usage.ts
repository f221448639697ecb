// The package's types, as a user's compiler sees them. .ci/npm compiles this.
import { loadMap, MusterError, planTo, solve, type Square } from "muster";

try {
  const map = await loadMap({ "level.txt": "..f" }, { costs: { f: { default: 2, boat: "wall" } } });
  const result = await solve({ pieces: [{ at: [0, 0], class: "boat" }, { at: "b1" }] }, { map, best: 2 });
  // @ts-expect-error an impossible problem has no routes
  result.routes;
  if (result.feasible) result.routes[0][0][0] satisfies Square;
  else result.reason satisfies string;
  const placed = await solve({ width: 8, height: 8, pieces: [], sites: 2, existing: ["a1", { at: [1, 1], name: "old" }] });
  if (placed.feasible) placed.sites?.[0].meet satisfies Square | undefined;
  await map.change([[0, 0]], { boat: "wall" });
  (await map.flowTo([[1, 0]], { class: "boat" })).costs satisfies Float64Array;
  await planTo({ pieces: await map.pieces("Party") }, [1, 0], { map, spread: true });
  // @ts-expect-error there is no such objective
  await solve({ width: 8, height: 8, pieces: [], objective: "fast" });
} catch (error) {
  if (error instanceof MusterError) error.path satisfies string | undefined;
}
