import type { JSX } from "preact";
import { isShowingKeys } from "./commands";
import { Dialog } from "./Dialog";
import { shortcuts } from "./shortcuts";

const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

function Group({ name }: { name: string }): JSX.Element {
    const listed = shortcuts.value.filter(({ group }) => group === name);
    return (
        <section>
            <h3>{name}</h3>
            <dl>
                {listed.map(({ label, keys }) => (
                    <div key={label}>
                        <dt>{label}</dt>
                        <dd>
                            {[keys].flat().map((key) => (
                                <kbd key={key}>{key.replace(/Arrow\w+/, (name) => ARROWS[name] ?? name)}</kbd>
                            ))}
                        </dd>
                    </div>
                ))}
            </dl>
        </section>
    );
}

export function KeysSheet(): JSX.Element | null {
    if (!isShowingKeys.value) return null;
    const groups = new Set(["Everywhere", ...shortcuts.value.map(({ group }) => group)]);
    return (
        <Dialog title="Keys" isWide onClose={() => (isShowingKeys.value = false)}>
            <div class="keys-sheet" tabIndex={0}>
                <div>
                    {[...groups].map((name) => (
                        <Group key={name} name={name} />
                    ))}
                </div>
            </div>
        </Dialog>
    );
}
