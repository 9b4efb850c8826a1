/** The `<proof-box>` element. */

/** `setUp` is called once for each element, however often a page moves it. */
export function defineProofBox(setUp: (host: HTMLElement) => void): void {
  if (customElements.get("proof-box")) return;
  class ProofBox extends HTMLElement {
    #isSetUp = false;

    connectedCallback(): void {
      if (this.#isSetUp) return;
      this.#isSetUp = true;
      this.dataset.state = "idle";
      this.dataset.output = "none";
      setUp(this);
    }
  }
  customElements.define("proof-box", ProofBox);
}
