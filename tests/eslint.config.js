// Run from the root of the checkout, so that public/ is in reach; the patterns are relative to it.
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target/", "dist/", ".tools/", "tests/test-results/"]),
  js.configs.recommended,
  // tsc reports unknown names, and knows which globals each file has.
  { rules: { "no-undef": "off" } },
  {
    files: ["tests/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
    },
    rules: {
      // Playwright wants `{}` from a fixture that depends on no other.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
