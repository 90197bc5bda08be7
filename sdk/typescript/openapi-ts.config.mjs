export default {
  input: "../../docs/openapi.json",
  output: { path: "src", importFileExtension: ".js" },
  logs: { file: false },
  plugins: [
    { name: "@hey-api/client-fetch", baseUrl: "http://localhost:8000" },
    "@hey-api/typescript",
    "@hey-api/sdk",
  ],
};
