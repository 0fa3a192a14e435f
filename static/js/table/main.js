import "./live.js";
import "./commands.js";
import "./dialog.js";
import "./prompts.js";
import "./alerts.js";
import "./keys.js";
import "./visits.js";
import "../odds/main.js";
