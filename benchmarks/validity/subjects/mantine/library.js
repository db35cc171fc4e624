export * from "@mantine/core";
export { default as htm } from "htm";
export { createElement, useState } from "react";
export { createRoot } from "react-dom/client";
