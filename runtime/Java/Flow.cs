namespace Java;

[JavaClass("java/util/concurrent/Flow$Publisher")]
interface JPublisher
{
    void subscribe(JSubscriber subscriber);
}

[JavaClass("java/util/concurrent/Flow$Subscriber")]
interface JSubscriber
{
    void onSubscribe(JSubscription subscription);
    void onNext(object? item);
    void onError(JThrowable thrown);
    void onComplete();
}

[JavaClass("java/util/concurrent/Flow$Subscription")]
interface JSubscription
{
    void request(long count);
    void cancel();
}
