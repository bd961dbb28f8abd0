import type { JSX } from "preact";
import { Controllers } from "../controls/Controllers";
import { Inspector } from "../inspector/Inspector";
import { Outliner } from "../outliner/Outliner";
import { Viewport } from "../viewport/Viewport";
import { Banners } from "./Banners";
import { Boundary } from "./Boundary";
import { ConflictDialog } from "./ConflictDialog";
import { Dock } from "./Dock";
import { KeysSheet } from "./KeysSheet";
import { Split } from "./Split";
import { Toasts } from "./Toasts";
import { Toolbar } from "./Toolbar";
import "./shell.css";

export function App(): JSX.Element {
    return (
        <>
            <Toolbar />
            <Banners />
            <Split label="Width of the outliner" share={0.23}>
                <Split label="Height of the outliner" stacked share={0.58}>
                    <Boundary label="Outliner" isPanel>
                        <Outliner />
                    </Boundary>
                    <Boundary label="Controllers" isPanel>
                        <Controllers />
                    </Boundary>
                </Split>
                <Split label="Width of the viewport" share={0.71}>
                    <Split label="Height of the viewport" stacked share={0.58}>
                        <Boundary label="Viewport" isPanel>
                            <Viewport />
                        </Boundary>
                        <Boundary label="Dock" isPanel>
                            <Dock />
                        </Boundary>
                    </Split>
                    <Boundary label="Inspector" isPanel>
                        <Inspector />
                    </Boundary>
                </Split>
            </Split>
            <ConflictDialog />
            <KeysSheet />
            <Toasts />
        </>
    );
}
