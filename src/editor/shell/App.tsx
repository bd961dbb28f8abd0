import type { JSX } from "preact";
import { Controllers } from "../controls/Controllers";
import { Inspector } from "../inspector/Inspector";
import { Outliner } from "../outliner/Outliner";
import { Viewport } from "../viewport/Viewport";
import { Dock } from "./Dock";
import { Split } from "./Split";
import { Toolbar } from "./Toolbar";
import "./shell.css";

export function App(): JSX.Element {
    return (
        <>
            <Toolbar />
            <Split label="Width of the outliner" share={0.23}>
                <Split label="Height of the outliner" stacked share={0.58}>
                    <Outliner />
                    <Controllers />
                </Split>
                <Split label="Width of the viewport" share={0.71}>
                    <Split label="Height of the viewport" stacked share={0.58}>
                        <Viewport />
                        <Dock />
                    </Split>
                    <Inspector />
                </Split>
            </Split>
        </>
    );
}
