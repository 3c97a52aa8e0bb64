import { useEffect, useState } from "preact/hooks";

import type { Problem } from "../core/types";
import { complain, problemOf } from "./failure";

/** The latest reply to a question, which is asked again whenever one of `inputs` changes. */
export function useReply<Answer>(ask: () => Promise<Answer>, inputs: unknown[]) {
    const [reply, setReply] = useState<{ answer?: Answer; problem?: Problem | undefined }>({});
    useEffect(() => {
        let isWanted = true;
        ask().then(
            answer => isWanted && setReply({ answer }),
            error => isWanted && setReply({ problem: problemOf(error) }),
        );
        return () => {
            isWanted = false;
        };
    }, inputs);
    return reply;
}

/** For a question that should not fail. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]) {
    return useReply(() => ask().catch(error => void complain(error)), inputs).answer;
}
