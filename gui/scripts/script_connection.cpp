#include "gui/scripts/script_connection.hpp"

#include "gui/scripts/script_questions.hpp"
#include "gui/scripts/script_server.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "io/saved_world.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>
#include <sstream>

namespace cellarium::gui {
namespace {

constexpr qint64 longestRequestLine = 1 << 20;

QJsonArray jsonOf(std::initializer_list<BigInt> numbers) {
    QJsonArray texts;
    for (const BigInt& number : numbers) {
        texts << qt(number.toString());
    }
    return texts;
}

QJsonArray jsonOf(const Box& box) {
    return jsonOf({box.x, box.y, box.width, box.height});
}

QJsonArray jsonOf(const Position& cell) {
    return jsonOf({cell.x, cell.y, cell.z});
}

/// Empty unless it is a list of as many whole numbers as `Numbers` has members.
template <class Numbers, std::size_t Count>
std::optional<Numbers> fromJson(const QJsonValue& list) {
    std::array<BigInt, Count> numbers;
    for (std::size_t i = 0; i < Count; ++i) {
        const auto number = BigInt::parse(list[static_cast<qsizetype>(i)].toString().toStdString());
        if (!number) {
            return std::nullopt;
        }
        numbers[i] = *number;
    }
    return std::make_from_tuple<Numbers>(numbers);
}

Box cellsInSight(const Canvas& canvas) {
    const Position first = canvas.cellAt({0, 0});
    const Position last = canvas.cellAt(QPointF(canvas.width() - 1, canvas.height() - 1));
    return Box::between(first.x, first.y, last.x + 1, last.y + 1);
}

/// What a connection shares with its job on the simulation thread.
struct Transfer {
    Booking booking;
    std::string savedWorld;
    std::shared_ptr<const runner::Origin> origin;
    std::uint64_t edit = 0;
    QString error; ///< Empty if the job was cancelled, or found no world.
    std::atomic<bool> isCalledOff = false;
};

class ScriptConnection : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ScriptConnection)

public:
    ScriptConnection(ScriptServer& server, QLocalSocket* socket)
        : QObject(&server), server_(server), socket_(socket) {
        socket->setParent(this);
        connect(socket, &QLocalSocket::readyRead, this, [this] { read(); });
        connect(socket, &QLocalSocket::disconnected, this, [this] {
            release();
            deleteLater();
        });
    }

private:
    void read() {
        try {
            while (!hasEnded_ && readRequest()) {
                carryOut(*std::exchange(request_, std::nullopt));
            }
        } catch (const Error& error) {
            end({{"error", qt(error.what())}});
        } catch (const std::bad_alloc&) {
            end({{"error", qt(outOfMemory().what())}});
        }
    }

    /// True once all of it has come.
    bool readRequest() {
        std::string& saved = transfer_->savedWorld;
        if (isWorking_) {
            return false;
        }
        if (!request_) {
            if (!socket_->canReadLine() && socket_->bytesAvailable() < longestRequestLine) {
                return false;
            }
            request_ = QJsonDocument::fromJson(socket_->readLine(longestRequestLine)).object();
            missingBytes_ = std::max<qint64>(request_->value("bytes").toInteger(), 0);
            if (missingBytes_ > 0) {
                transfer_->booking = Booking(held().session().machine().memory,
                                             static_cast<double>(missingBytes_), "The script's world");
                saved.resize(missingBytes_);
            }
        }
        missingBytes_ -=
            std::max<qint64>(socket_->read(saved.data() + saved.size() - missingBytes_, missingBytes_), 0);
        return missingBytes_ == 0;
    }

    void carryOut(const QJsonObject& request) {
        const QString what = request["do"].toString();
        if (what == "copy") {
            copy(request.contains("world") ? sourceOf(request).workspace.data() : server_.inSight());
        } else if (what == "hold" && !work_) {
            hold(request);
        } else if (what == "progress" && work_) {
            work_->fraction = request["share"].toDouble();
        } else if (what == "ask" || what == "ask-cell") {
            ask(request);
        } else if (what == "hand-back") {
            handBack(request);
        } else {
            throw Error("the window cannot read this request; is the package of the same release?");
        }
    }

    [[nodiscard]] ScriptServer::Source sourceOf(const QJsonObject& request) const {
        ScriptServer::Source source = server_.sourceAt(request["world"].toInteger(-1));
        if (!source.workspace) {
            throw Error("the tab of this world has been closed");
        }
        return source;
    }

    void copy(Workspace* workspace) {
        if (workspace == nullptr) {
            throw Error("the window has no world");
        }
        const auto save = [transfer = transfer_](runner::JobContext& job) {
            const World& world = job.timeline.world();
            transfer->savedWorld = io::savedBytesOf(world, job.timeline.notes(), job.progress);
            transfer->booking =
                Booking(world.machine().memory, static_cast<double>(transfer->savedWorld.size()),
                        "A copy for the script");
            transfer->origin = job.timeline.origin();
            transfer->edit = job.timeline.version().edits.any;
        };
        post(*workspace, {tr("Copying for a script").toStdString(), runner::Access::Reads, save}, [=, this] {
            const ToolState& tools = workspace->toolState();
            end({{"world", server_.numberOf({workspace, transfer_->origin})},
                 {"edit", static_cast<qint64>(transfer_->edit)},
                 {"selection", tools.selection ? jsonOf(*tools.selection) : QJsonValue()},
                 {"view", jsonOf(cellsInSight(*workspace->view().canvases().front()))},
                 {"focus", jsonOf(workspace->session().viewpoint().focus())},
                 {"state", tools.drawingState},
                 {"memory", static_cast<qint64>(workspace->session().machine().memory.budget())}},
                std::exchange(transfer_->savedWorld, {}));
        });
    }

    void hold(const QJsonObject& request) {
        const ScriptServer::Source source = sourceOf(request);
        if (std::ranges::any_of(server_.children(), [&](const QObject* child) {
                const auto* other = dynamic_cast<const ScriptConnection*>(child);
                return other != nullptr && other->held_ == source.workspace;
            })) {
            throw Error("another `with` holds this world; Esc in the window stops that");
        }
        held_ = source.workspace;
        transfer_->origin = source.origin.lock();
        work_ = std::make_shared<OutsideWork>(OutsideWork{request["label"].toString(), [this] { stop(); }});
        held_->session().addOutsideWork(work_);
        held_->session().hold(true, Session::Holder::Script);
        endWith(*held_);
        send({});
    }

    void ask(const QJsonObject& request) {
        const QString question = request["question"].toString();
        const auto reply = [this](const char* key, const QJsonValue& value) {
            value.isNull() ? end({{"declined", true}}) : send({{key, value}});
        };
        if (request["do"] == "ask-cell") {
            question_ = askForCell(held(), question, [reply](const std::optional<Position>& cell) {
                reply("cell", cell ? jsonOf(*cell) : QJsonValue());
            });
            return;
        }
        ValueQuestion asked{{}, question, request["choices"].toVariant().toStringList()};
        for (const QJsonArray fields = request["fields"].toArray(); const QJsonValue field : fields) {
            using enum ValueQuestion::Type;
            const QString type = field["type"].toString();
            asked.fields.push_back({type == "int"     ? Whole
                                    : type == "float" ? Real
                                                      : Text,
                                    field["text"].toString()});
        }
        Workspace& workspace = held();
        asked.title = work_->label;
        question_ = askForValues(workspace, asked, [reply](const std::optional<QStringList>& texts) {
            reply("texts", texts ? QJsonArray::fromStringList(*texts) : QJsonValue());
        });
    }

    void handBack(const QJsonObject& request) {
        Workspace& workspace = held();
        if (transfer_->savedWorld.empty()) {
            finish(request, runner::Gesture::None);
            return;
        }
        isWorking_ = true;
        askIfTooLargeForUndo(workspace, work_->label,
                             [this, request, alive = QPointer(this)](bool goesAhead) {
                                 if (alive && !hasEnded_) {
                                     goesAhead ? replaceWorld(request) : end({{"declined", true}});
                                 }
                             });
    }

    void replaceWorld(const QJsonObject& request) {
        const runner::Gesture gesture = runner::newGesture();
        const std::string label = work_->label.toStdString();
        transfer_->edit = request["edit"].toInteger();
        const auto replace = [transfer = transfer_, gesture, label](runner::JobContext& job) {
            runner::Timeline& timeline = job.timeline;
            if (timeline.origin() != transfer->origin || timeline.version().edits.any != transfer->edit) {
                throw Error("the world was edited or replaced in the window after this copy was made, "
                            "so the copy was not taken back");
            }
            std::istringstream input(std::move(transfer->savedWorld));
            Document document =
                io::readSavedWorld(input, "the script's world",
                                   {timeline.world().machine(), &timeline.world().kind()}, job.progress);
            if (transfer->isCalledOff) {
                throw Cancelled();
            }
            timeline.replace(label, gesture, std::move(document.world), job.progress);
            transfer->edit = timeline.version().edits.any;
        };
        post(*held_, {label, runner::Access::Changes, replace}, [this, request, gesture] {
            if (!request.contains("selection") && !request.contains("view") && !request.contains("focus")) {
                finish(request, gesture);
                return;
            }
            // These are kept within the edges, which the next frame may change.
            connect(
                &held_->session(), &Session::frameArrived, this,
                [this, request, gesture] { hasEnded_ ? void() : finish(request, gesture); },
                Qt::SingleShotConnection);
        });
    }

    void finish(const QJsonObject& request, runner::Gesture gesture) {
        if (request.contains("selection") && held_->hooks().select) {
            held_->hooks().select(fromJson<Box, 4>(request["selection"]), gesture);
        }
        if (const auto view = fromJson<Box, 4>(request["view"]); view && !view->empty()) {
            held_->view().canvases().front()->fit(*view);
        }
        if (const auto focus = fromJson<Position, 3>(request["focus"])) {
            held_->session().viewpoint().setFocus(*focus);
        }
        end({{"edit", static_cast<qint64>(transfer_->edit)}});
    }

    /// No request is read from now on. What the job throws is told to the script, and not to the user.
    void post(Workspace& workspace, runner::Job job, std::function<void()> succeeded) {
        isWorking_ = true;
        endWith(workspace);
        const bool edits = job.access == runner::Access::Changes;
        job.work = [work = std::move(job.work), transfer = transfer_](runner::JobContext& context) {
            try {
                work(context);
            } catch (const Error& error) {
                transfer->error =
                    context.progress.cancelled() || transfer->isCalledOff ? "" : qt(error.what());
                throw Cancelled();
            }
        };
        auto done = [this, &workspace, alive = QPointer(this),
                     succeeded = std::move(succeeded)](bool isDone) {
            if (!alive || hasEnded_) {
                return;
            }
            if (isDone) {
                succeeded();
            } else if (!workspace.session().hasWorld()) {
                end({{"error", "the window has no world"}});
            } else {
                transfer_->error.isEmpty() ? end({{"stopped", true}}) : end({{"error", transfer_->error}});
            }
        };
        edits ? workspace.session().postEditOrSave(std::move(job), std::move(done))
              : workspace.session().post(std::move(job), std::move(done));
    }

    void endWith(Workspace& workspace) {
        connect(&workspace, &QObject::destroyed, this, [this] {
            held_ = nullptr;
            end({{"error", "the tab of this world has been closed"}});
        });
    }

    [[nodiscard]] Workspace& held() const {
        if (held_ == nullptr) {
            throw Error("this request needs a hold on a world");
        }
        return *held_;
    }

    void stop() {
        transfer_->isCalledOff = true;
        if (!isWorking_) { // Otherwise the job tells whether that came in time.
            end({{"stopped", true}});
        }
    }

    void send(QJsonObject message, const std::string& savedWorld = {}) {
        message["bytes"] = static_cast<qint64>(savedWorld.size());
        socket_->write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
        socket_->write(savedWorld.data(), std::ssize(savedWorld));
    }

    void end(const QJsonObject& message, const std::string& savedWorld = {}) {
        if (!hasEnded_) {
            release();
            send(message, savedWorld);
            socket_->disconnectFromServer(); // Once all is written.
        }
    }

    void release() {
        hasEnded_ = true;
        transfer_->isCalledOff = true;
        work_.reset();
        if (question_) {
            question_->deleteLater();
        }
        if (Workspace* workspace = std::exchange(held_, nullptr)) {
            workspace->session().hold(false, Session::Holder::Script);
        }
    }

    ScriptServer& server_;
    QLocalSocket* socket_;
    std::optional<QJsonObject> request_; ///< While the bytes of its world come in.
    qint64 missingBytes_ = 0;
    std::shared_ptr<Transfer> transfer_ = std::make_shared<Transfer>(); ///< The job's, while there is one.
    Workspace* held_ = nullptr;
    std::shared_ptr<OutsideWork> work_; ///< During a hold.
    QPointer<QObject> question_;
    bool isWorking_ = false;
    bool hasEnded_ = false;
};

} // namespace

void serveScript(ScriptServer& server, QLocalSocket* socket) {
    new ScriptConnection(server, socket);
}

} // namespace cellarium::gui
