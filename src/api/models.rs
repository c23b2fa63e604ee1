//! `ModelService`.

use tonic::Request;

use super::{
    answer::{Answer, answer},
    caller::identify,
};
use crate::{
    community::Community,
    wire::pb::{self, model_service_server::ModelService},
};

pub struct Models(pub Community);

#[tonic::async_trait]
impl ModelService for Models {
    async fn upload_model(&self, request: Request<pb::UploadModelRequest>) -> Answer<pb::UploadModelResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        self.0.uploads.upload(&caller, request).await?;
        answer(pb::UploadModelResponse {})
    }

    async fn remove_model(&self, request: Request<pb::RemoveModelRequest>) -> Answer<pb::RemoveModelResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        self.0.uploads.remove(&caller, &request).await?;
        answer(pb::RemoveModelResponse {})
    }
}
