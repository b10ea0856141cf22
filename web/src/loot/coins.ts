/** Money, which the server counts in the smallest coin. */

import type { Purse } from "../api/schema";

export const sum = ({ coin, a_coin }: Purse, amount: number): string => `${amount / a_coin} ${coin}`;
export const smallest = ({ a_coin }: Purse, coins: number): number => Math.round(coins * a_coin);
