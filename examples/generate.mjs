/** Writes the types of the server's API to schema.d.ts. */

import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const description = new URL("/api/v1/openapi.json", process.env.ASTRAGAL_URL ?? "http://127.0.0.1:7420");
const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
writeFileSync("schema.d.ts", astToString(await openapiTS(description, options)));
