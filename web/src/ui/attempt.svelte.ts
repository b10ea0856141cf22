/** A call that a button makes: whether it is under way, and why it last failed. */

import { why } from "../api/client.ts";

export class Attempt {
  fault = $state("");
  isBusy = $state(false);

  /** Says whether it worked. */
  async run(work: () => Promise<unknown>): Promise<boolean> {
    [this.fault, this.isBusy] = ["", true];
    this.fault = await work().then(() => "", why);
    this.isBusy = false;
    return !this.fault;
  }
}
