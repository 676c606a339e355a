import "../play/whole-game.js";
import "../leaderboard/ghost.js";
