// The server's routes.
import type * as T from "./types";

export type Contestant = T.ContestantOutput & Pick<T.ContestantInput, "reply">;
export type Winner = T.Verdict["winner"];
export type RoomStep = T.RoomView["steps"][number];
export type BriefAction = "cancel" | "measure" | "check" | "continue" | "resume" | "withdraw" | "reveal";

/** The server's answer was no. Any other error means that there was no answer. */
export class Refusal extends Error {}

/** The server did nothing, as the user must agree first. The message is what to ask them. */
export class Question extends Refusal {}

async function respond(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error("Cannot reach Bloom. Is it still running in its terminal?");
  });
  if (response.ok) return response;
  const reply: Partial<T.ErrorReply> = await response.json().catch(() => ({}));
  const Kind = response.status === 409 ? Question : Refusal;
  throw new Kind(reply.error?.message ?? `Bloom's server answered ${response.status}.`);
}

async function call<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
  const headers = { "Content-Type": "application/json" };
  const response = await respond(`/api/${path}`, { method, headers, body: JSON.stringify(body) });
  return response.status === 204 ? (undefined as Reply) : response.json();
}

/** An answer in JSON Lines, each as soon as it is whole. */
async function* lines<Line>(path: string, init: RequestInit): AsyncGenerator<Line> {
  const reader = (await respond(path, init)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.map((line) => JSON.parse(line));
  }
}

/** A query string without the values that are null or false. */
export function query(values: Record<string, string | number | boolean | null | string[]>): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value === null || value === false ? [] : [value].flat().map((each) => [name, String(each)]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const api = {
  labels: () => call<T.Labels>("GET", "labels"),
  setup: () => call<T.Setup>("GET", "setup"),
  models: (source: T.ModelSource) => call<string[]>("POST", "models", source),
  start: (brief: T.NewBrief) => call<T.BriefView>("POST", "briefs", brief),
  recent: () => call<T.ListedEntry[]>("GET", "briefs"),
  history: (wanted: Record<string, string | number | null>) =>
    call<T.History>("GET", `history${query(wanted)}`),
  showNames: (briefs: string[]) => call<void>("POST", "names", { briefs } satisfies T.NamesWanted),
  examples: () => call<T.ListedEntry[]>("GET", "briefs?examples=true"),
  brief: (id: string) => call<T.BriefView>("GET", `briefs/${id}`),
  act: (id: string, action: BriefAction, contestant?: string) =>
    call<T.BriefView>("POST", `briefs/${id}/${action}`, { contestant } satisfies T.Which),
  addContestant: (id: string, contestant: Contestant) =>
    call<T.BriefView>("POST", `briefs/${id}/contestants`, { contestant } satisfies T.Newcomer),
  repair: (artwork: string) => call<T.BriefView>("POST", `artworks/${artwork}/repair`),
  follow: (id: string, instruction: string) =>
    call<T.BriefView>("POST", `follow-ups/${id}`, { instruction } satisfies T.NewFollowUp),
  runAgain: (id: string) => call<T.BriefView>("POST", `briefs/${id}/again`),
  transcript: (artwork: string) => call<T.Transcript>("GET", `artworks/${artwork}/transcript`),
  changes: (artwork: string) => call<string[]>("GET", `artworks/${artwork}/changes`),
  replaceJudge: (id: string, contestant: Contestant) =>
    call<T.BriefView>("PUT", `briefs/${id}/judge`, { contestant } satisfies T.Newcomer),
  remove: (id: string) => call<void>("DELETE", `briefs/${id}`),
  artworks: (contestant: string, offset: number) =>
    call<T.ListedArtwork[]>("GET", `artworks${query({ contestant, offset })}`),
  program: (id: string) => call<T.Program>("GET", `artworks/${id}/program`),
  meter: (runs: T.Sample[][]) => call<T.Measurement[]>("POST", "meter", runs),
  deal: (campaign: string | null, after: string | null = null) =>
    call<T.Deal>("GET", `deal${query({ campaign, after })}`),
  cast: (ballot: string, winner: Winner) =>
    call<T.Receipt>("POST", `ballots/${ballot}/vote`, { winner } satisfies T.Choice),
  uncast: (ballot: string) => call<void>("DELETE", `ballots/${ballot}/vote`),
  vote: (vote: T.NewVote) => call<T.BriefView>("POST", "votes", vote),
  undo: (a: string, b: string, confirmed = false) =>
    call<T.Verdict>("DELETE", `votes/last${query({ a, b, confirmed })}`),
  judge: (wanted: T.NewJudgement) => call<T.BriefView>("POST", "judgements", wanted),
  leaderboard: (filter: string) => call<T.Leaderboard>("GET", `leaderboard${filter}`),
  startExport: (wanted: T.NewExport) => call<T.Export>("POST", "exports", wanted),
  exports: (brief: string) => call<T.Export[]>("GET", `exports${query({ brief })}`),
  removeExport: (id: string) => call<void>("DELETE", `exports/${id}`),
  replay: (body: ArrayBuffer, signal: AbortSignal) =>
    lines<T.ReplayNews>("/api/replays", { method: "POST", body, signal }),
  campaigns: (offset: number) => call<T.CampaignStatus[]>("GET", `campaigns${query({ offset })}`),
  estimate: (campaign: T.NewCampaign) => call<T.Estimate>("POST", "campaigns/estimate", campaign),
  startCampaign: (campaign: T.NewCampaign) => call<T.Started>("POST", "campaigns", campaign),
  campaign: (id: string) => call<T.CampaignStatus>("GET", `campaigns/${id}`),
  report: (id: string, named: boolean) => call<T.Report>("GET", `campaigns/${id}/report${query({ named })}`),
  grid: (id: string, offset: number) =>
    call<T.ListedRow[]>("GET", `campaigns/${id}/grid${query({ offset })}`),
  failures: (id: string) => call<T.Cause[]>("GET", `campaigns/${id}/failures`),
  stop: (id: string, now = false) => call<T.CampaignStatus>("POST", `campaigns/${id}/stop${query({ now })}`),
  resume: (id: string, how: T.Resumption) => call<T.Started>("POST", `campaigns/${id}/resume`, how),
  removeCampaign: (id: string) => call<void>("DELETE", `campaigns/${id}`),
  challenge: (id: string) => call<T.ChallengeView>("GET", `challenges/${encodeURIComponent(id)}`),
  benches: (offset: number) => call<T.CampaignStatus[]>("GET", `benches${query({ offset })}`),
  estimateBench: (bench: T.NewBench) => call<T.Estimate>("POST", "benches/estimate", bench),
  startBench: (bench: T.NewBench) => call<T.Started>("POST", "benches", bench),
  benchReport: (id: string) => call<T.BenchReport>("GET", `benches/${id}/report`),
  benchGrid: (id: string, offset: number) =>
    call<T.ChallengeRow[]>("GET", `benches/${id}/grid${query({ offset })}`),
  invitation: (contest: string | null) => call<T.Invitation>("GET", `room/invitation${query({ contest })}`),
  openRoom: (room: T.NewRoom) => call<T.RoomView>("POST", "room", room),
  room: () => call<T.RoomView>("GET", "room"),
  roomStep: (step: RoomStep) => call<T.RoomView>("POST", `room/${step}`),
  lockRoom: (locked: boolean) => call<T.RoomView>("PUT", "room/lock", { locked } satisfies T.Locking),
  endRoom: () => call<void>("DELETE", "room"),
  roomCanvases: (round: string) => call<T.Canvases>("GET", `room/rounds/${round}`),
  roomFinale: () => call<T.Finale>("GET", "room/finale"),
  library: async (path: string) => (await respond(`/static/${path}`)).text(),
};

export const still = (id: string, tick: number | null = null) =>
  `/api/artworks/${id}/still${query({ tick })}`;
