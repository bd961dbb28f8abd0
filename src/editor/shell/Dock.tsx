import type { JSX } from "preact";
import { Why } from "../controls/Why";
import { Graph } from "../graphs/Graph";
import { JsonView } from "../json/JsonView";
import { dockTab, type DockTab } from "../state/selection";
import { type Tab, Tabs } from "../widgets/Tabs";
import { Boundary } from "./Boundary";
import { ProblemCount, Problems } from "./Problems";

export function Dock(): JSX.Element {
    const tabs: Tab<DockTab>[] = [
        { id: "graph", label: "Graph", content: <Graph /> },
        { id: "why", label: "Why", content: <Why /> },
        { id: "json", label: "JSON", content: <JsonView /> },
        { id: "problems", label: "Problems", badge: <ProblemCount />, content: <Problems /> },
    ];
    return (
        <Tabs
            label="Dock"
            current={dockTab.value}
            onChoose={(tab) => (dockTab.value = tab)}
            tabs={tabs.map((tab) => ({
                ...tab,
                content: (
                    <Boundary key={tab.id} label={tab.label}>
                        {tab.content}
                    </Boundary>
                ),
            }))}
        />
    );
}
