import { render } from "preact";
import { App } from "./app.js";
import "./styles/index.css";

render(<App />, document.getElementById("page") ?? document.body);
