// node example.js URL KEY PHOTO ANOTHER_PHOTO DOCUMENT

import { openAsBlob } from "node:fs";
import { enrol, getPerson, identify, matchDocument } from "doorsight-client";
import { createClient } from "doorsight-client/client";

const [baseUrl, auth, ...paths] = process.argv.slice(2);
const [photo, another, document] = await Promise.all(paths.map((path) => openAsBlob(path)));
const client = createClient({ baseUrl, auth });

const enrolment = await enrol({ client, body: { image: [photo], name: "Eileen Collins" } });
console.log("enrolled", enrolment.data?.person.name);

const answer = await identify({ client, body: { image: [another], liveness: "off" } });
console.log(answer.data?.decision, answer.data?.person?.name);

const papers = await matchDocument({ client, body: { image: document } });
console.log(papers.data?.decision, papers.data?.template?.country);

// An error is returned, unless you pass `throwOnError: true`.
const { error } = await getPerson({ client, path: { person_id: "nobody" } });
console.log(error?.status, error?.code);
