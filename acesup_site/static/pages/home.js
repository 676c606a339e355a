import "../play/pictures.js";
import "../leaderboard/ghost-choice.js";
