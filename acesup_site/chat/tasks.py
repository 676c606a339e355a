from acesup_site.chat import deliveries
from game.common.task_queue import lane_task

post = lane_task("chat.post")(deliveries.send_due)
