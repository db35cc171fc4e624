import asyncio

from uxgauge.capture.web.probes.probe import Phase, Probe, Subject


def test_a_probe_that_is_still_running_is_awaited_and_not_run_again():
    runs = []

    async def gather(subject):
        runs.append(subject)
        await asyncio.sleep(0)
        return len(runs)

    async def twice():
        return await asyncio.gather(subject.get(probe), subject.get(probe))

    probe = Probe(phase=Phase.READS, gather=gather)
    subject = Subject(tab=None, plan=None, folder=None, secrets=None, cell=None)
    assert asyncio.run(twice()) == [1, 1]
