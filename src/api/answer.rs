/// What a unary call gives.
pub type Answer<T> = Result<tonic::Response<T>, tonic::Status>;
pub type Stream<T> = futures_util::stream::BoxStream<'static, Result<T, tonic::Status>>;

pub fn answer<T>(message: T) -> Answer<T> {
    Ok(tonic::Response::new(message))
}
