import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { text } from "../document/draft";
import { selection } from "../state/selection";
import { Button } from "../widgets/Button";

interface Props {
    label: string;
    /** Its child is a whole panel, rather than what is in one. */
    isPanel?: boolean;
    children: ComponentChildren;
}

function Failure({ label, error, retry }: { label: string; error: unknown; retry: () => void }): JSX.Element {
    const [failedText, failedSelection] = [text.peek(), selection.peek()];
    useSignalEffect(() => {
        if (text.value !== failedText || selection.value !== failedSelection) retry();
    });
    return (
        <div class="hint" role="alert">
            <p>{label} could not be drawn. Your edits are safe, and can still be saved.</p>
            <p>{String(error)}</p>
            <Button label="Try again" onClick={retry} />
        </div>
    );
}

/** Keeps a fault in one panel from taking the others along. It tries again after an edit. */
export function Boundary({ label, isPanel, children }: Props): JSX.Element {
    const [error, retry] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, () => void];
    if (error === undefined) return <>{children}</>;
    const failure = <Failure label={label} error={error} retry={retry} />;
    return isPanel ? (
        <section class="panel" aria-label={label}>
            {failure}
        </section>
    ) : (
        failure
    );
}
