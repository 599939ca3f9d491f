from tests.running import result_of

ARMS = "arm,cost,quality\nLow,1,0.7\nMid,2,0.92\nTop,5,0.95\n"


def run(method, options=None, **texts):
    result = result_of(method, options, **texts)
    return result, method.report(result)
