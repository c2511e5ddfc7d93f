import type { JSX } from "preact";
import { saveAll } from "../state/disk";
import { message } from "../state/messages";
import { isWorkAtRisk } from "../state/storage";

export function Messages(): JSX.Element {
  const now = message.value;
  return (
    <div class="messages" role="alert">
      {isWorkAtRisk.value && (
        <p class="trouble">
          <span>
            This browser will not store your work: its storage is full or off. It lasts while this tab is open.
          </span>
          <button type="button" onClick={saveAll}>
            Save all
          </button>
        </p>
      )}
      {now && (
        <p class={now.isTrouble ? "trouble" : ""}>
          <span>{now.text}</span>
          <button type="button" onClick={() => (message.value = null)}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}
