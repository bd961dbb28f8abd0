/** What stays under the toolbar until it is dealt with. */
import { Download, FileClock, GitCompareArrows, type LucideIcon, Unplug } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { base, choosing, conflict, isDirty } from "../document/disk";
import { text } from "../document/draft";
import { discard, offers, restore } from "../document/sharing";
import { isStorageWorking } from "../document/storage";
import { connection } from "../link/connection";
import { Button } from "../widgets/Button";
import { download } from "./commands";
import "./notices.css";

interface Props {
    icon: LucideIcon;
    title: string;
    detail: string;
    children: ComponentChildren;
}

function Banner({ icon: Icon, title, detail, children }: Props): JSX.Element {
    return (
        <div class="banner" role="alert">
            <Icon size={15} aria-hidden />
            <p>
                <strong>{title}</strong> {detail}
            </p>
            {children}
        </div>
    );
}

function Offline(): JSX.Element {
    const isReplaced = connection.value === "replaced";
    const advice = isReplaced
        ? "Open the new address that it printed."
        : "You can go on editing, and the page reconnects by itself.";
    const storage = !isStorageWorking.value
        ? "This browser cannot store your unsaved edits, so download them."
        : isReplaced
          ? "Your unsaved edits will be offered there."
          : "This browser keeps your unsaved edits for this port only, so download them if the host has ended.";
    return (
        <Banner
            icon={Unplug}
            title={isReplaced ? "The host was started anew." : "The connection is lost."}
            detail={isDirty.value ? `${advice} ${storage}` : advice}
        >
            {base.value && (
                <Button icon={Download} label="Download the draft" onClick={() => download(text.peek())} />
            )}
        </Banner>
    );
}

export function Banners(): JSX.Element {
    const [offer] = offers.value;
    const isGone = conflict.value?.text === null;
    return (
        <>
            {(connection.value === "lost" || connection.value === "replaced") && <Offline />}
            {conflict.value && (
                <Banner
                    icon={GitCompareArrows}
                    title={isGone ? "The file is gone from the disk." : "The file has changed on disk too."}
                    detail="Nothing is saved until you choose what to keep."
                >
                    <Button label="Choose…" onClick={() => (choosing.value = "changed")} />
                </Banner>
            )}
            {offer && (
                <Banner
                    icon={FileClock}
                    title="This file has an unsaved draft."
                    detail={`It is from ${new Date(offer.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}.`}
                >
                    <Button primary label="Restore it" onClick={() => restore(offer)} />
                    <Button label="Download it" onClick={() => download(offer.text)} />
                    <Button label="Discard it" onClick={() => discard(offer)} />
                </Banner>
            )}
        </>
    );
}
