import shutil

from tensorboard.summary import Writer

shutil.rmtree("logs", ignore_errors=True)
for name, rate in (("small", 0.9), ("large", 0.8)):
    writer = Writer(f"logs/{name}")
    for step in range(30):
        writer.add_scalar("loss", rate**step, step, wall_time=1_780_000_000 + step)
    writer.close()
