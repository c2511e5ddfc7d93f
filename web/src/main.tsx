import { render } from "preact";
import { keepAnswering } from "./state/answer";
import { openLink } from "./state/link";
import { App } from "./views/App";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/form.css";
import "./styles/answer.css";

await openLink();
addEventListener("hashchange", openLink);
keepAnswering();
const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App />, root);
