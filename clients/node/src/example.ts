// Finds that a puzzle is ambiguous, takes the best repair, and certifies that: npm run example -- HOST:PORT

import { Starcert, starBattle } from "./client.js";

const client = new Starcert(process.argv[2] ?? "127.0.0.1:50051", { token: process.env.STARCERT_TOKEN });
const squares = starBattle(["AABBAABBCCDDCCDD"]);

const { verdict, solutions } = await client.check(squares);
console.log(verdict, solutions);

const [{ repairs }] = await client.audit([squares]);
console.log(repairs[0].edits[0].sentence);

const [certified] = await client.certify([repairs[0].puzzle!]);
console.log(certified.verdict, `${certified.certificate.length} bytes of certificate`);
client.close();
