import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";

/** Reads what changes with every frame, but draws the component again only when the result differs. `id` stands
 * for all else that `read` depends on. */
export function useLive<Value extends string | number | boolean | undefined>(
    id: unknown,
    read: () => Value,
): Value {
    return useMemo(() => computed(read), [id]).value;
}
