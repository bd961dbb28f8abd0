import { render } from "preact";
import "./widgets/theme.css";
import { connect } from "./link/connection";
import { App } from "./shell/App";
import { runShortcut } from "./shell/shortcuts";

render(<App />, document.getElementById("app") ?? document.body);
addEventListener("keydown", runShortcut);
connect();
