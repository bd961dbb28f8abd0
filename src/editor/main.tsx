import { render } from "preact";
import "./widgets/theme.css";
import { startSharing } from "./document/sharing";
import { connect } from "./link/connection";
import { App } from "./shell/App";
import { runShortcut } from "./shell/shortcuts";

startSharing();
render(<App />, document.getElementById("app") ?? document.body);
addEventListener("keydown", runShortcut);
connect();
