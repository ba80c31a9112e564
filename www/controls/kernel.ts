import { html, nothing } from "lit";
import type { KernelKind } from "#wasm";
import { fields } from "./field.ts";
import type { Session } from "./session.ts";
import { refusal, select } from "./widgets.ts";

export function kernelControls(session: Session): unknown {
  if (!session.shows("width") && !session.shows("kernel")) return nothing;
  const { t, status } = session;
  const auto = html`<button
    type="button"
    class="toggle"
    title=${t("kernel.auto.help")}
    aria-pressed=${status.hasAutoWidth}
    ?disabled=${session.isLocked("width")}
    @click=${() => session.run({ autoWidth: !status.hasAutoWidth }, "kernel")}
  >${t("kernel.auto")}</button>`;
  return html`<section class="kernel">
    ${fields(session, "kernel", (_, index) => ({ beside: index === 0 ? auto : nothing }))}
    ${session.shows("kernel") ? shape(session) : nothing} ${refusal(session, "kernel")}
  </section>`;
}

function shape(session: Session): unknown {
  const chosen = session.status.options.kernel?.kind;
  // Going global and back would replace a locked width.
  const keepsWidth = (kind: KernelKind): boolean => (kind === "none") === (chosen === "none");
  const kinds = session.status.kernels.filter((kind) => !session.isLocked("width") || keepsWidth(kind));
  const choices = kinds.map((kind): [KernelKind, string] => [kind, session.t(`kernel.${kind}`)]);
  const change = (useKernel: KernelKind): void => session.run({ useKernel }, "kernel");
  return select(session.t("kernel.shape"), choices, chosen ?? "none", change, session.isLocked("kernel"));
}
