import { hold } from "../controls/overrides";
import { clamp } from "../widgets/numbers";
import type { Link } from "./curves/links";

/** Holds the controller that a link reads at a value, as its slider does. */
export function holdSource({ controller, reach = [0, 1] }: Link, value: number): void {
    if (controller !== undefined) hold(controller, { value: clamp(value, ...reach) });
}
