import "@cloudscape-design/global-styles/index.css";

export {
  Box,
  Button,
  ButtonDropdown,
  Checkbox,
  FormField,
  Header,
  Input,
  Modal,
  SpaceBetween,
  Table,
} from "@cloudscape-design/components";
export { default as htm } from "htm";
export { createElement, useState } from "react";
export { createRoot } from "react-dom/client";
