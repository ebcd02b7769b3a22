import { messageOf } from "../../errors.js";
import { bounded } from "../../exec/bounded.js";
import { TargetFailure } from "../../exec/faults.js";
import type { Env } from "../../host.js";
import type { CapturedCall } from "../../record/trial.js";
import type { Capture } from "./capture.js";
import { forward, patienceOf } from "./forward.js";
import { Recording } from "./recording.js";
import { type ModelRequest, readCall, stepOf } from "./request.js";
import { destination } from "./routes.js";
import { type Arrival, openPath, type RelayPath, refuse } from "./server.js";

export { Capture } from "./capture.js";

const EMBEDDINGS = /\/embeddings\b|:(batch)?embedContents?\b/i;

/** One process's way into the relay. A process serves one trial at a time, so its path says whose a call is. */
export class Inlet {
  private recording?: Recording;
  /** Takes the calls that come between trials, as while the process loads. */
  private readonly between = new Recording();
  private path?: RelayPath;
  private loadFault?: Error;

  private constructor(
    private readonly capture: Capture,
    /** It has served no trial yet, and will serve others, so what it embeds now may be for all of them. */
    private cold: boolean,
  ) {
    this.between.begin();
  }

  static async open(capture: Capture, longLived: boolean): Promise<Inlet> {
    const inlet = new Inlet(capture, longLived);
    inlet.path = await openPath(capture.services, (arrival) => inlet.take(arrival));
    return inlet;
  }

  /** The environment to start the process with. */
  get env(): Env {
    const { capture, path } = this;
    const env = capture.env();
    const proxied = Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name));
    const direct = [env.no_proxy ?? env.NO_PROXY, "127.0.0.1"].filter(Boolean).join();
    return {
      ...env,
      ...(proxied && { no_proxy: direct, NO_PROXY: direct }),
      ...capture.standInKeys(),
      ...Object.fromEntries(capture.variables.map((name) => [name, path?.urlFor(name)])),
    };
  }

  /** Does one exchange with the process, whose calls meanwhile are this recording's. */
  async during<T>(
    recording: Recording,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    this.recording = recording;
    try {
      // Whatever it lacks after a call failed while it loaded, such as its documents, it lacks in every trial.
      if (this.cold) this.loadFault = this.between.fault;
      if (this.loadFault) throw this.loadFault;
      if (this.between.fault) this.between.begin();
      const result = await work(AbortSignal.any([signal, recording.signal]));
      await recording.settle();
      return result;
    } catch (fault) {
      throw this.blame(recording.blame(fault, signal.aborted));
    } finally {
      this.recording = undefined;
      this.cold = false;
    }
  }

  /** The provider's fault, if that is why the process failed to load. */
  blame(fault: unknown): unknown {
    return fault instanceof TargetFailure ? this.between.blame(fault, false) : fault;
  }

  close(): void {
    this.path?.close();
    this.between.end();
  }

  private async take(arrival: Arrival): Promise<void> {
    const { capture, recording, cold } = this;
    const { response, via } = arrival;
    if (!capture.variables.includes(via)) return refuse(response, 404, "the relay has no such path");
    capture.reached = true;
    try {
      const read = (): ModelRequest => readCall(arrival, [...(recording?.ignored ?? []), ...capture.ignore]);
      const request = capture.ignore.length > 0 ? await bounded(capture, read) : read();
      // An embedding is the same whoever asks, so it need not come from this very trial.
      const shareable = !recording || EMBEDDINGS.test(request.path);
      const known = shareable
        ? (capture.stored.get(request.key) ?? capture.shared.get(request.key))
        : undefined;
      if (known) capture.shared.set(request.key, known);
      const stored =
        recording?.stored(request, patienceOf(arrival)) ??
        (!recording || recording.replaying ? known : undefined);
      if (stored) return send(arrival, stored);
      const call = await this.live(arrival, request, recording ?? this.between);
      call.step = stepOf(call, capture.ignore);
      if (shareable && (cold || !recording) && call.status < 300) capture.shared.set(request.key, call);
    } catch (fault) {
      (recording ?? this.between).lose(fault as Error);
      refuse(response, 400, capture.services.secrets.redact(messageOf(fault)));
    }
  }

  private live(arrival: Arrival, request: ModelRequest, recording: Recording): Promise<CapturedCall> {
    const { capture } = this;
    const { services } = capture;
    return recording.live(request, async (call) => {
      capture.admit(arrival);
      return forward(arrival, destination(arrival.via, arrival.path, capture.env()), {
        ...call,
        services,
        charge: async (reply) => services.calls.meter.charge(await capture.costOf(request.request, reply)),
        rejected: (fault) => void (recording.rejection ??= fault),
      });
    });
  }
}

function send({ response }: Arrival, { status, content_type, reply, binary }: CapturedCall): void {
  // Not `writeHead`, after which the reply would go out in chunks.
  response.statusCode = status;
  response.sendDate = false;
  if (content_type) response.setHeader("content-type", content_type);
  response.end(reply, binary ? "base64" : "utf8");
}
