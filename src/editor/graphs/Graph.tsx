/** The Graph tab, which shows what suits the selection. */
import { CornerLeftUp } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { at } from "../document/draft";
import { isWithin, pathId, samePath } from "../document/paths";
import { asText, member } from "../document/values";
import type { Path } from "../link/protocol";
import { selection } from "../state/selection";
import { allFields, ruleOf } from "../structure/fields";
import { Button } from "../widgets/Button";
import { SideList } from "./Bar";
import { readClip } from "./clips/clip";
import { Timeline } from "./clips/Timeline";
import { CurveEditor } from "./curves/CurveEditor";
import { allLinks, type Link, linksOfRule } from "./curves/links";
import { StateMachine } from "./machines/StateMachine";
import { focusSelected } from "./plot/hooks";
import { diagramAround, hasDiagram, ruleName, ruleType, selectRule } from "./rules";
import { BlendSpace } from "./spaces/BlendSpace";
import "./graphs.css";
import "./keys";

function Hint({ lead, children }: { lead?: ComponentChildren; children: string }): JSX.Element {
    return (
        <>
            {lead && <div class="graph-bar">{lead}</div>}
            <p class="hint">{children}</p>
        </>
    );
}

interface Props {
    lead?: ComponentChildren;
    /** What is in this comes first. */
    part?: Path;
}

function isWeight({ isImplicit, points }: Link): boolean {
    return !isImplicit && points.every(({ at: [, y] }) => y >= 0 && y <= 1);
}

/** Some links, of which one is picked to edit while the selection stays. */
function Curves({ lead, part, links }: Props & { links: readonly [Link, ...Link[]] }): JSX.Element {
    const first =
        links.find(({ spot }) => part && isWithin(spot.path, part)) ?? links.find(isWeight) ?? links[0];
    const [picked, pick] = useState(first.spot.path);
    const link = [...links, ...allLinks.value].find(({ spot }) => samePath(spot.path, picked)) ?? first;
    const listed = links.includes(link) ? links : [...links, link];
    return <CurveEditor {...{ lead, link }} links={listed} onPick={({ spot }) => pick(spot.path)} />;
}

function Clips({ lead, part, names, rule }: Props & { names: readonly string[]; rule?: Path }): JSX.Element {
    const [picked, pick] = useState(part && asText(member(at(part), "clip").value));
    const index = Math.max(names.indexOf(picked ?? ""), 0);
    const clip = readClip(names[index] ?? "");
    if (!clip) return <Hint lead={lead}>This clip is not loaded. The Problems tab says why.</Hint>;
    const rows = names.map((name) => ({ name }));
    return (
        <>
            <Timeline key={clip.name} {...{ lead, clip, rule }} />
            <SideList label="Clips" rows={rows} current={index} onPick={(to) => pick(names[to])} />
        </>
    );
}

function clipsOfRule(path: Path): string[] {
    const own = allFields.value.filter(
        (field) => field.key.kind === "clip" && samePath(ruleOf(field)?.path ?? [], path),
    );
    return [...new Set(own.flatMap(({ value }) => asText(value) ?? []))];
}

function StepOut({ path }: { path: Path }): JSX.Element | null {
    const outer = diagramAround(path);
    if (!outer) return null;
    const stepOut = (): void => (selectRule(outer.path, outer.part), focusSelected());
    return (
        <Button
            bare
            icon={CornerLeftUp}
            label={`Step out to ${ruleName(at(outer.path))}`}
            onClick={stepOut}
        />
    );
}

function RuleGraph({ path, part }: { path: Path; part?: Path }): JSX.Element {
    const rule = at(path);
    const [first, ...others] = linksOfRule(rule);
    const names = clipsOfRule(path);
    const views = [hasDiagram(rule) && "Diagram", first && "Curves", names.length > 0 && "Clip"].filter(
        (name) => typeof name === "string",
    );
    const [wanted, choose] = useState("");
    const view = views.includes(wanted) ? wanted : views[0];
    const chooseView = (name: string): void => {
        choose(name);
        // The switch is drawn anew with each view.
        requestAnimationFrame(() =>
            document.querySelector<HTMLElement>(".graph-views [aria-pressed=true]")?.focus(),
        );
    };
    const lead = (
        <>
            <StepOut path={path} />
            {views.length > 1 && (
                <div class="graph-views" role="group" aria-label="View">
                    {views.map((name) => (
                        <Button
                            key={name}
                            label={name}
                            pressed={name === view}
                            onClick={() => chooseView(name)}
                        />
                    ))}
                </div>
            )}
        </>
    );
    if (view === "Curves" && first)
        return <Curves key={pathId(part ?? [])} {...{ lead, part }} links={[first, ...others]} />;
    if (view === "Clip") return <Clips key={pathId(part ?? [])} {...{ lead, part, names }} rule={path} />;
    if (ruleType(rule) === "state_machine") return <StateMachine {...{ lead, rule, part }} />;
    if (ruleType(rule) === "blend_space") return <BlendSpace {...{ lead, rule, part }} />;
    return (
        <Hint lead={diagramAround(path) && lead}>
            Nothing drives this rule yet. Give its weight a controller or a link in the inspector, and the
            curve shows here.
        </Hint>
    );
}

function Subject(): JSX.Element {
    const chosen = selection.value;
    if (chosen.kind === "rule")
        return <RuleGraph key={pathId(chosen.path)} path={chosen.path} part={chosen.part} />;
    if (chosen.kind === "clip") return <Clips key={chosen.name} names={[chosen.name]} />;
    if (chosen.kind === "controller") {
        const [first, ...others] = allLinks.value.filter(
            ({ controller }) => controller === chosen.path.at(-1),
        );
        if (first) return <Curves key={pathId(chosen.path)} links={[first, ...others]} />;
        return <Hint>No link reads this controller yet. Add one under Links to shape it with a curve.</Hint>;
    }
    const link = allLinks.value.find(
        ({ spot }) => chosen.kind === "link" && samePath(spot.path, chosen.path),
    );
    if (!link)
        return (
            <Hint>
                Select a rule, a link, a controller or a clip to see its curves, its diagram or its time line.
            </Hint>
        );
    return (
        <CurveEditor
            link={link}
            links={allLinks.value.filter(({ source }) => source === link.source)}
            onPick={({ spot }) => (selection.value = { kind: "link", path: spot.path })}
        />
    );
}

export function Graph(): JSX.Element {
    return (
        <section class="graph" aria-label="Graph">
            <Subject />
        </section>
    );
}
