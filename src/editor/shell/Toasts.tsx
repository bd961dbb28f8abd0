import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../widgets/Button";
import { dismiss, messages } from "./messages";
import "./notices.css";

export function Toasts(): JSX.Element {
    return (
        <div class="toasts" role="log" aria-label="Messages">
            {messages.value.map((message) => (
                <div key={message.text} class="toast" data-tone={message.tone}>
                    <p>{message.text}</p>
                    {message.tone !== "passing" && (
                        <Button bare icon={X} label="Dismiss" onClick={() => dismiss(message)} />
                    )}
                </div>
            ))}
        </div>
    );
}
