from locust import HttpUser, task


class Reader(HttpUser):
    @task
    def browse(self) -> None:
        self.client.get("/")
