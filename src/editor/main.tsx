import { render } from "preact";
import "./widgets/theme.css";
import { connect } from "./link/connection";
import { App } from "./shell/App";
import { startShell } from "./shell/commands";

startShell();
render(<App />, document.getElementById("app") ?? document.body);
connect();
