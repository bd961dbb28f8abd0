import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openEditor } from "./editor";

export function JsonView(): JSX.Element {
    const parent = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => (parent.current ? openEditor(parent.current) : undefined), []);
    return <div ref={parent} class="json-view" />;
}
