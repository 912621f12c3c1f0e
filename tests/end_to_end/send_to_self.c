/* Sends messages between two reliable queue pairs of the first device, and checks what arrives. */
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(condition) do { if (!(condition)) { perror(#condition); exit(1); } } while (0)
enum { PORT = 1, IPV4_GID = 1, MESSAGES = 50 };

static void connect_to(struct ibv_qp *own, struct ibv_qp *peer, union ibv_gid gid)
{
    struct ibv_qp_attr attr = {
        .qp_state = IBV_QPS_INIT, .port_num = PORT, .path_mtu = IBV_MTU_1024, .dest_qp_num = peer->qp_num,
        .timeout = 18, .retry_cnt = 7, .rnr_retry = 7,
        .ah_attr = {.is_global = 1, .port_num = PORT, .grh = {.dgid = gid, .sgid_index = IPV4_GID, .hop_limit = 1}},
    };

    MUST(!ibv_modify_qp(own, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
    attr.qp_state = IBV_QPS_RTR;
    MUST(!ibv_modify_qp(own, &attr, IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                                    IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
    attr.qp_state = IBV_QPS_RTS;
    MUST(!ibv_modify_qp(own, &attr, IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                                    IBV_QP_SQ_PSN | IBV_QP_MAX_QP_RD_ATOMIC));
}

int main(void)
{
    static int sent_and_received[2];
    struct ibv_device **devices = ibv_get_device_list(NULL);
    MUST(devices && devices[0]);
    struct ibv_context *context = ibv_open_device(devices[0]);
    MUST(context);
    struct ibv_pd *pd = ibv_alloc_pd(context);
    struct ibv_cq *cq = ibv_create_cq(context, 8, NULL, NULL, 0);
    struct ibv_mr *mr = ibv_reg_mr(pd, sent_and_received, sizeof sent_and_received, IBV_ACCESS_LOCAL_WRITE);
    struct ibv_qp_init_attr init = {
        .send_cq = cq, .recv_cq = cq, .cap = {4, 4, 1, 1, 0}, .qp_type = IBV_QPT_RC, .sq_sig_all = 1};
    struct ibv_qp *sender = ibv_create_qp(pd, &init), *receiver = ibv_create_qp(pd, &init);
    union ibv_gid gid;
    MUST(mr && sender && receiver && !ibv_query_gid(context, PORT, IPV4_GID, &gid));
    connect_to(sender, receiver, gid);
    connect_to(receiver, sender, gid);

    for (int number = 1; number <= MESSAGES; number++) {
        struct ibv_sge from = {(uintptr_t)&sent_and_received[0], sizeof(int), mr->lkey};
        struct ibv_sge to = {(uintptr_t)&sent_and_received[1], sizeof(int), mr->lkey};
        struct ibv_send_wr send = {.sg_list = &from, .num_sge = 1, .opcode = IBV_WR_SEND}, *bad_send;
        struct ibv_recv_wr receive = {.sg_list = &to, .num_sge = 1}, *bad_receive;
        struct ibv_wc done;

        sent_and_received[0] = number;
        MUST(!ibv_post_recv(receiver, &receive, &bad_receive) && !ibv_post_send(sender, &send, &bad_send));
        for (int waiting = 2; waiting; waiting--) {
            while (!ibv_poll_cq(cq, 1, &done))
                ;
            MUST(done.status == IBV_WC_SUCCESS);
        }
        MUST(sent_and_received[1] == number);
    }
    return 0;
}
