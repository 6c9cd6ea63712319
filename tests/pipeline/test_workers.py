from chalkup.pipeline.workers import Workers


def test_a_heavy_item_has_a_batch_to_itself_and_light_ones_share():
    weights = [900, 500, *[1] * 80]
    with Workers(2, may_fork=False) as workers:
        batches = list(workers._batches(weights, int))
    assert batches[:2] == [[900], [500]] and len(batches[2]) == 10 and batches[-1] == [1]
    assert [weight for batch in batches for weight in batch] == weights
