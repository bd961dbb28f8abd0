import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { base, choosing, conflict, keep, settle, type Side } from "../document/disk";
import { text } from "../document/draft";
import { merge } from "../document/merging";
import { fileName } from "../document/sharing";
import { Comparison } from "../json/Comparison";
import { Button } from "../widgets/Button";
import { download, saveDraft } from "./commands";
import { Dialog } from "./Dialog";
import { say, sayError } from "./messages";

function decideLater(): void {
    choosing.value = undefined;
}

async function choose(side: Side, chosen: string, saves: boolean, preserve = keep): Promise<void> {
    if ((await settle(side, chosen, preserve)) && saves) await saveDraft();
}

/** For when the host cannot write a copy. */
function keepByDownload(whose: string, yielding: string): Promise<void> {
    download(yielding);
    say(`${whose} is among the browser's downloads`, "lasting");
    return Promise.resolve();
}

function Gone(): JSX.Element {
    const saveAgain = (): void => void choose("mine", text.peek(), true).catch(sayError);
    return (
        <Dialog title={`${fileName.value} is gone from the disk`} onClose={decideLater}>
            <p>It was deleted or moved. The page still has all of it, with your edits.</p>
            <footer>
                <Button label="Decide later" onClick={decideLater} />
                <Button label="Download it" onClick={() => download(text.peek())} />
                <Button primary label="Save it again" onClick={saveAgain} />
            </footer>
        </Dialog>
    );
}

function BothChanged({ theirs }: { theirs: string }): JSX.Element {
    const [isBusy, setBusy] = useState(false);
    const [failure, setFailure] = useState<string | undefined>(undefined);
    const [mine, original] = [text.value, base.value?.text ?? undefined];
    const merged = useMemo(() => original && merge(mine, original, theirs), [mine, original, theirs]);
    const saves = choosing.value === "saving";
    const choice = (side: Side, label: string, chosen: string): JSX.Element => {
        const isSaved = saves && side !== "disk";
        const onClick = (): void => {
            setBusy(true);
            choose(side, chosen, isSaved, failure ? keepByDownload : keep)
                .catch((error: Error) =>
                    setFailure(
                        `No copy could be kept: ${error.message}. Choose again to download it instead.`,
                    ),
                )
                .finally(() => setBusy(false));
        };
        return (
            <Button
                label={isSaved ? `${label} and save` : label}
                primary={side === "merged"}
                disabled={isBusy}
                onClick={onClick}
            />
        );
    };
    const verdict = merged
        ? "The changes are in different places, so you can have both."
        : original
          ? "The changes collide, so they cannot be merged."
          : "This page has not seen the version that both began from, so it cannot merge them.";
    return (
        <Dialog title={`${fileName.value} has changed both here and on disk`} isWide onClose={decideLater}>
            <p>Nothing is lost: a version that gives way is kept in a file beside this one.</p>
            <Comparison left={{ label: "Mine", text: mine }} right={{ label: "On disk", text: theirs }} />
            <footer>
                <p role="status">{failure ?? verdict}</p>
                <Button label="Decide later" onClick={decideLater} />
                {choice("mine", "Keep mine", mine)}
                {choice("disk", "Take the disk's", theirs)}
                {merged && choice("merged", "Merge both", merged)}
            </footer>
        </Dialog>
    );
}

export function ConflictDialog(): JSX.Element | null {
    if (!choosing.value || !conflict.value) return null;
    return conflict.value.text === null ? <Gone /> : <BothChanged theirs={conflict.value.text} />;
}
