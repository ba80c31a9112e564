import { html, nothing } from "lit";
import type { KernelKind } from "#wasm";
import { fields } from "./field.ts";
import type { Session } from "./session.ts";
import { button, refusal, select } from "./widgets.ts";

export function kernelControls(session: Session): unknown {
  if (!session.shows("width") && !session.shows("kernel")) return nothing;
  const { t, status } = session;
  const auto = button(
    t("kernel.auto"),
    () => session.run("suggestWidth", "kernel"),
    session.isLocked("width"),
    t("kernel.auto.help"),
  );
  const hasWidth = status.options.kernel?.span === undefined;
  return html`<section class="kernel">
    ${fields(session, "kernel", (_, index) => ({ beside: hasWidth && index === 0 ? auto : nothing }))}
    ${session.shows("kernel") ? shape(session) : nothing} ${refusal(session, "kernel")}
  </section>`;
}

function shape(session: Session): unknown {
  const { kind: chosen, width, span } = session.status.options.kernel ?? {};
  // Going global and back would replace a locked width.
  const keepsWidth = (kind: KernelKind): boolean => (kind === "none") === (chosen === "none");
  const kinds = session.status.kernels.filter((kind) => !session.isLocked("width") || keepsWidth(kind));
  const choices = kinds.map((kind): [KernelKind, string] => [kind, session.t(`kernel.${kind}`)]);
  const change = (kind: KernelKind): void =>
    session.run({ update: { kernel: kind === "none" ? { kind } : { kind, width, span } } }, "kernel");
  return select(session.t("kernel.shape"), choices, chosen ?? "none", change, session.isLocked("kernel"));
}
