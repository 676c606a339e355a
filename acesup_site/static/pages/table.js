import "../play/table.js";
import "../leaderboard/ghost.js";
