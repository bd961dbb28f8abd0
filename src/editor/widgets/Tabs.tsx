import type { ComponentChildren, JSX } from "preact";

export interface Tab<Id extends string> {
    id: Id;
    label: string;
    badge?: ComponentChildren;
    content: ComponentChildren;
}

interface Props<Id extends string> {
    label: string;
    tabs: readonly Tab<Id>[];
    current: Id;
    onChoose: (id: Id) => void;
    /** Beside the tabs and under their content, whichever is chosen. */
    tools?: ComponentChildren;
    footer?: ComponentChildren;
}

export function Tabs<Id extends string>({
    label,
    tabs,
    current,
    onChoose,
    tools,
    footer,
}: Props<Id>): JSX.Element {
    const index = tabs.findIndex(({ id }) => id === current);
    const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLDivElement>): void => {
        const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
        const next = (index + step + tabs.length) % tabs.length;
        if (step === 0) return;
        onChoose(tabs[next]?.id ?? current);
        event.currentTarget.querySelectorAll("button")[next]?.focus();
    };
    return (
        <section class="panel" aria-label={label}>
            <div class="panel-head tabs">
                <div role="tablist" onKeyDown={onKeyDown}>
                    {tabs.map((tab) => (
                        <button
                            key={tab.id}
                            type="button"
                            role="tab"
                            aria-selected={tab.id === current}
                            tabIndex={tab.id === current ? 0 : -1}
                            onClick={() => onChoose(tab.id)}
                        >
                            {tab.label}
                            {tab.badge}
                        </button>
                    ))}
                </div>
                {tools}
            </div>
            <div class="panel-body" role="tabpanel" aria-label={tabs[index]?.label}>
                {tabs[index]?.content}
            </div>
            {footer}
        </section>
    );
}
